"""The daily board and the leaderboard."""

import re

from playwright.sync_api import expect

from harness.server import Server
from tests.browser.places import finish, go_to
from tests.playing import ROUND, played

START = {"seed": "records"}
WHOLE = played(ROUND * 128, **START)


def test_name_is_submitted_from_game_over_and_shown_as_text(visit):
    tab, name = visit(), "<img src=x> wasd"
    finish(tab, size=3, spawn="classic")
    tab.open().click("Share")
    field = tab.page.get_by_label("Name")
    field.fill("x" * 25)
    field.press("Enter")
    expect(tab.sheet).to_contain_text("1 to 24 characters")
    field.fill("")
    field.press_sequentially(name)
    tab.click("Submit")
    expect(tab.sheet).to_contain_text("Your rank is")
    tab.click("Leaderboard")
    expect(tab.sheet.locator(".own bdi")).to_have_text(name)
    tab.sheet.locator(".own a").click()
    expect(tab.page.locator(".where")).to_contain_text("Move 1 of")


def test_daily_is_played_resumed_and_copied(visit):
    tab = visit(permissions=["clipboard-read", "clipboard-write"])
    go_to(tab, "daily")
    tab.click("Play today's board")
    expect(tab.page.locator("#mode")).to_have_text("Daily")
    daily = tab.api("moves", dirs=ROUND)
    tab.api("new")
    go_to(tab.open(), "daily")
    tab.click("Continue today's game")
    tab.reaches(lambda state: state["id"] == daily["id"])
    state = finish(tab, daily=True)
    tab.open().click("Share")
    tab.click("Copy")
    expect(tab.sheet).to_contain_text("Copied")
    assert re.match(
        rf"2048 · Daily {state['daily']}\n{state['score']:,} points in .*\n.* 1 day in a row\n",
        tab.page.evaluate("navigator.clipboard.readText()"),
    )


def test_axe_finds_nothing_and_nothing_overflows_in_any_state(visit, look, tmp_path):
    def check(selector):
        expect(tab.page.locator(selector).first).to_be_visible()
        tab.audit()
        wide = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).length"
        assert tab.page.eval_on_selector_all("html, .sheet", wide) == 0

    def tour(*shown):
        for place, selector in zip(("daily", "history", "leaderboard"), shown, strict=True):
            go_to(tab, place)
            check(selector)
            tab.press("Escape", "Escape")
            expect(tab.page).to_have_url(tab.url)

    with Server(tmp_path, GAME_WORKERS="1") as server:
        tab = visit(server.url, **look)
        tab.direct = server.url
        tour(".figures", ".danger", ".empty:not([role])")
        url = tab.api(f"games/{finish(tab)['id']}/submit", name="W" * 24)["replay"]
        hidden = tab.api(f"games/{finish(tab, daily=True)['id']}/share")["url"]
        tab.open().result.locator(".actions button").last.click()
        check("form")
        tab.api("new")
        tab.open()
        tour("textarea", ".games", ".ranking")
        go_to(tab, "history")
        tab.page.locator(".games button").first.click()
        check(".viewer .tile")
        tab.press("Escape", "Escape", "Escape")
        tab.page.route(re.compile(r"/(daily|games|leaderboard)(\?|$)"), lambda route: route.abort())
        tour(*[".empty[role=alert]"] * 3)
        for address, selector in (
            (url, ".viewer .tile"),
            (hidden, ".empty"),
            (url + "x", ".empty"),
            (url + "/", ".viewer .tile"),
            (server.url + "nothing", ".empty a"),
        ):
            tab.page.goto(address)
            check(selector)


def test_day_without_a_board_cannot_be_picked(visit):
    tab = visit()
    tab.page.goto(tab.url + "#leaderboard?daily=9999-01-01")
    day = tab.page.get_by_label("Day (UTC)")
    today = day.get_attribute("max")
    expect(day).to_have_value(today)
    day.fill("20260-01-01")
    day.blur()
    expect(day).to_have_value(today)
