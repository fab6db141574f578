"""A rate limit that lasts is named, and is not taken for a lost connection."""

from playwright.sync_api import expect


def test_newcomer_whose_game_is_refused_is_told_for_how_long(visit, server):
    tab = visit("about:blank", ready=False)
    limited = {"status": 429, "headers": {"Retry-After": "7200"}}
    tab.page.route("**/new", lambda route: route.fulfill(**limited))
    tab.page.goto(server.url)
    expect(tab.notice).to_contain_text("Try again in 2h 0m")
    expect(tab.page.locator("#play-offline")).to_be_visible()
