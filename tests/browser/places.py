"""Short ways to finish a game and to open a screen."""

from playwright.sync_api import expect

from tests.playing import ROUND


def load(tab, address):
    """Open an address as a link from elsewhere does."""
    tab.page.goto("about:blank")
    tab.page.goto(tab.url + address)


def finish(tab, **start):
    state = tab.api("new", **start)
    while not state["over"]:
        state = tab.api("moves", dirs=ROUND * 64)
    return state


def go_to(tab, place):
    tab.page.click("#menu")
    tab.page.locator(".places button").nth(["daily", "history", "leaderboard"].index(place)).click()
    expect(tab.page.locator(".places")).to_have_count(0)
