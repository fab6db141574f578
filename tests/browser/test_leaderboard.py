"""The leaderboard, and putting a game on it."""

import re

import pytest
from playwright.sync_api import expect

from harness.server import Server
from tests.browser.places import finish, go_to, load

LONG_NAME = "W" * 24
ADD = "Add to leaderboard"


@pytest.mark.smoke
def test_name_is_submitted_and_shown_as_text(visit):
    tab, name = visit(), "<img src=x> wasd"
    finish(tab, size=3, spawn="classic")
    go_to(tab.open(), "leaderboard")
    field = tab.page.get_by_label("Name")
    field.fill("x" * 25)
    field.press("Enter")
    expect(tab.sheet).to_contain_text("1 to 24")
    field.fill("")
    field.press_sequentially(name)
    tab.click(ADD)
    expect(tab.sheet.locator(".own bdi")).to_have_text(name)
    tab.sheet.locator(".own a").click()
    expect(tab.page.locator(".viewer .tile").first).to_be_visible()


def test_offer_is_the_best_game_and_then_no_name_is_asked_for(visit):
    tab = visit()
    worse, better = sorted((finish(tab, size=3) for _ in range(2)), key=lambda one: one["score"])
    tab.api("restore", id=worse["id"])
    load(tab, "#menu")
    news = tab.sheet.locator(".row").last
    expect(news).to_contain_text(f"Add your {better['score']:,}")
    news.click()
    expect(tab.sheet.locator(".headline")).to_contain_text(f"{better['score']:,}")
    tab.page.get_by_label("Name").fill("Ann")
    tab.page.get_by_role("button", name=ADD).dblclick()
    expect(tab.sheet.locator(".own")).to_contain_text(f"{better['score']:,}")
    expect(tab.sheet.locator("form")).to_have_count(0)
    tab.click("Back")
    expect(news).to_contain_text(re.compile(r"You are \d|Only you"))


def test_place_is_an_ordinal_and_needs_someone_to_beat(visit):
    tab = visit()
    entry = {"name": "Ann", "score": 4, "top_tile": 4, "replay": None, "own": False, "rank": 1}
    entry["seconds"] = None
    for rank, others, words in [
        (1, 0, "Only you so far"),
        (2, 1, "You are 2nd"),
        (12, 1, "You are 12th"),
        (1023, 1, "You are 1,023rd"),
    ]:
        own = entry | {"rank": rank, "own": True}
        answer = {"entries": [entry] * others + [own], "own": own}
        tab.page.route("**/leaderboard?*", lambda route, _, json=answer: route.fulfill(json=json))
        load(tab, "#leaderboard")
        expect(tab.sheet.locator(".headline")).to_have_text(words)


def test_leaderboard_opens_from_an_ending_that_another_tab_has_deleted(visit):
    tab = visit()
    finish(tab, size=3)
    tab.open().api("forget")
    go_to(tab, "leaderboard")
    expect(tab.sheet.locator(".headline")).to_be_visible()
    expect(tab.sheet.locator("form")).to_have_count(0)


@pytest.mark.parametrize("keys", [["u"], ["u", "y"]], ids=["undo", "undo and redo"])
def test_ranked_result_can_be_submitted_after_undo(visit, keys):
    tab = visit()
    ended = finish(tab, size=3)
    tab.open().press(*keys)
    tab.reaches(lambda state: state["rev"] == ended["rev"] + len(keys))
    go_to(tab, "leaderboard")
    tab.page.get_by_label("Name").fill("Ann")
    tab.click(ADD)
    expect(tab.sheet.locator(".own")).to_contain_text(f"{ended['score']:,}")


def test_axe_finds_nothing_and_nothing_is_cut_off_in_any_state(visit, look, tmp_path):
    def check(address, selector):
        load(tab, address.removeprefix(tab.url))
        expect(tab.page.locator(selector).first).to_be_visible()
        tab.audit()
        usual = tab.page.viewport_size
        for width, font in ((240, 16), (360, 32)):
            tab.page.set_viewport_size({"width": width, "height": 640})
            tab.fits(font)
        tab.page.set_viewport_size(usual)

    with Server(tmp_path, GAME_WORKERS="1") as server:
        tab = visit(server.url, **look)
        tab.direct = server.url
        check("#daily", ".date-tile")
        check("#leaderboard", ".headline")
        listed = finish(tab)["id"]
        check(f"#share/{listed}", "form")
        check("#leaderboard", "form")
        url = tab.api(f"games/{listed}/submit", name=LONG_NAME)["replay"]
        check("#leaderboard", ".ranking")
        hidden = tab.api(f"games/{finish(tab, daily=True)['id']}/share")["url"]
        check("#daily", "form")
        check("#leaderboard", "form")
        check(url + "/", ".viewer .tile")
        for address in (hidden, url + "x", "nothing"):
            check(address, ".dead-end a")
        tab.page.route("**/leaderboard?*", lambda route: route.abort())
        check("#leaderboard", ".empty[role=alert]")


@pytest.mark.parametrize("width", [240, 360])
def test_long_name_stays_readable(visit, width):
    tab = visit(viewport={"width": width, "height": 640})
    tab.api(f"games/{finish(tab, size=3, spawn='classic')['id']}/submit", name=LONG_NAME)
    go_to(tab.open(), "leaderboard")
    cell = tab.sheet.locator(".own td").nth(1)
    expect(cell).to_contain_text(f"{LONG_NAME} · you")
    assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")


@pytest.mark.smoke
def test_filters_are_kept_in_the_address(visit):
    tab = visit()
    go_to(tab, "leaderboard")
    board = tab.sheet.get_by_label("Board", exact=True)
    board.select_option(label="5\u00d75 · Mostly 2s")
    expect(tab.page).to_have_url(tab.url + "#leaderboard?size=5&spawn=classic")
    tab.page.reload()
    expect(board).to_have_value("leaderboard?size=5&spawn=classic")
    board.select_option(label="Daily board")
    expect(tab.page).to_have_url(tab.url + "#leaderboard?daily=2026-06-15")


@pytest.mark.parametrize("wrong", ["20260-01-01", "9999-01-01"])
def test_day_without_a_board_cannot_be_picked(visit, wrong):
    tab = visit()
    tab.page.goto(f"{tab.url}#leaderboard?daily={wrong}")
    day = tab.page.get_by_label("Day", exact=True)
    today = "2026-06-15"
    expect(day).to_have_value(today)
    day.fill(wrong)
    expect(tab.sheet.locator(".empty")).to_have_text("That day has no board.")
    day.blur()
    expect(day).to_have_value(today)
    expect(tab.page).to_have_url(f"{tab.url}#leaderboard?daily={today}")
