"""The leaderboard, and submitting or sharing a game."""

import re

import pytest
from playwright.sync_api import expect

from harness.server import Server
from tests.browser.places import finish, go_to

LONG_NAME = "W" * 24


@pytest.mark.smoke
def test_name_is_submitted_from_game_over_and_shown_as_text(visit):
    tab, name = visit(), "<img src=x> wasd"
    finish(tab, size=3, spawn="classic")
    tab.open().click("Leaderboard")
    field = tab.page.get_by_label("Name")
    field.fill("x" * 25)
    field.press("Enter")
    expect(tab.sheet).to_contain_text("1 to 24 characters")
    field.fill("")
    field.press_sequentially(name)
    tab.click("Submit")
    expect(tab.sheet).to_contain_text("Your rank is")
    expect(tab.sheet.locator(".own bdi")).to_have_text(name)
    tab.sheet.locator(".own a").click()
    expect(tab.page.locator(".viewer .tile").first).to_be_visible()


def test_unranked_ending_does_not_offer_the_leaderboard(visit):
    tab = visit()
    finish(tab, size=3, seed="known")
    expect(tab.open().result).to_contain_text("Share")
    expect(tab.result).not_to_contain_text("Leaderboard")


def test_game_that_does_not_beat_ones_entry_asks_for_no_name(visit):
    tab = visit()
    worse, better = sorted((finish(tab, size=3) for _ in range(2)), key=lambda one: one["score"])
    tab.api(f"games/{better['id']}/submit", name="Ann")
    tab.api("restore", id=worse["id"])
    tab.open().click("Leaderboard")
    expect(tab.sheet).to_contain_text("does not beat that")
    expect(tab.sheet.locator("form")).to_have_count(0)


def test_leaderboard_opens_from_an_ending_that_another_tab_has_deleted(visit):
    tab = visit()
    finish(tab, size=3)
    tab.open().api("forget")
    tab.click("Leaderboard")
    expect(tab.sheet.locator(".ranking, .empty:not([role])")).to_be_visible()
    expect(tab.sheet.locator("form")).to_have_count(0)


@pytest.mark.parametrize("keys", [["u"], ["u", "y"]], ids=["undo", "undo and redo"])
def test_ranked_result_can_be_submitted_after_undo(visit, keys):
    tab = visit()
    ended = finish(tab, size=3)
    tab.open().press(*keys)
    tab.reaches(lambda state: state["rev"] == ended["rev"] + len(keys))
    tab.click("Leaderboard") if "y" in keys else go_to(tab, "leaderboard")
    tab.page.get_by_label("Name").fill("Ann")
    tab.click("Submit")
    expect(tab.sheet).to_contain_text(f"with {ended['score']:,} points")


def test_retry_under_another_name_after_a_lost_answer_shows_the_entry(visit):
    def lose_answer(route):
        route.fetch()
        route.abort()

    tab = visit()
    finish(tab, size=3)
    tab.open().click("Share")
    tab.page.route("**/submit", lose_answer)
    tab.page.get_by_label("Name").fill("Anm")
    tab.click("Submit")
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.page.unroute("**/submit")
    tab.page.get_by_label("Name").fill("Ann")
    tab.click("Submit")
    expect(tab.sheet).to_contain_text(re.compile(r"Your rank is \d+, as “Anm”"))
    expect(tab.page.get_by_label("Name")).to_have_count(0)


def test_link_shows_the_remembered_name_unless_it_is_taken_out(visit):
    def share(offered, typed):
        finish(tab, size=3)
        tab.open().click("Share")
        expect(tab.sheet).to_contain_text("will show this name")
        field = tab.page.get_by_label("Shared by")
        expect(field).to_have_value(offered)
        field.fill(typed)
        tab.click("Create link")
        link = tab.page.get_by_label("Replay link").input_value()
        return tab.page.request.get(f"{link}/results").json()["name"]

    tab = visit()
    assert share(offered="", typed="Ann") == "Ann"
    expect(tab.sheet).to_contain_text("shows the name “Ann”")
    assert share(offered="Ann", typed="") is None
    expect(tab.sheet).to_contain_text("shows no name")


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
        listed = finish(tab)["id"]
        url = tab.api(f"games/{listed}/submit", name=LONG_NAME)["replay"]
        hidden = tab.api(f"games/{finish(tab, daily=True)['id']}/share")["url"]
        tab.page.goto(f"{tab.url}#share/{tab.state['id']}")
        check(".sheet form")
        tab.api("new")
        tab.open()
        tour(".daily-card", ".games", ".ranking")
        tab.page.goto(f"{tab.url}#replay/{listed}")
        check(".viewer .tile")
        tab.open()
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


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
@pytest.mark.parametrize("width", [240, 360])
def test_filters_take_one_line_and_a_long_name_stays_readable(visit, width, locale):
    def filter_tops():
        return [one.bounding_box()["y"] for one in tab.sheet.locator(".filters > :visible").all()]

    tab = visit(viewport={"width": width, "height": 640}, locale=locale, reduced_motion="reduce")
    tab.api(f"games/{finish(tab, size=3, spawn='classic')['id']}/submit", name=LONG_NAME)
    go_to(tab.open(), "leaderboard")
    cell = tab.sheet.locator(".own td").nth(1)
    expect(cell).to_have_text(re.compile(f"{LONG_NAME} (you|你)"))
    assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    assert tab.sheet.evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")
    size, spawn = filter_tops()
    tab.sheet.locator("select").first.select_option("daily")
    board, day = filter_tops()
    assert size == spawn == board == day


@pytest.mark.smoke
def test_filters_are_kept_in_the_address(visit):
    tab = visit()
    go_to(tab, "leaderboard")
    tab.sheet.get_by_label("Board", exact=True).select_option("5")
    tab.sheet.get_by_label("New tiles").select_option("classic")
    expect(tab.page).to_have_url(tab.url + "#leaderboard?size=5&spawn=classic")
    tab.page.reload()
    expect(tab.sheet.get_by_label("Board", exact=True)).to_have_value("5")
    expect(tab.sheet.get_by_label("New tiles")).to_have_value("classic")


@pytest.mark.parametrize("wrong", ["20260-01-01", "9999-01-01"])
def test_day_without_a_board_cannot_be_picked(visit, wrong):
    tab = visit()
    tab.page.goto(f"{tab.url}#leaderboard?daily={wrong}")
    day = tab.page.get_by_label("Day (UTC)")
    today = day.get_attribute("max")
    expect(day).to_have_value(today)
    day.fill(wrong)
    expect(tab.sheet.locator(".empty")).to_have_text("There is no daily board for that day.")
    day.blur()
    expect(day).to_have_value(today)
    expect(tab.page).to_have_url(f"{tab.url}#leaderboard?daily={today}")
