"""History, replays, the daily board and the leaderboard."""

import re

import pytest
from playwright.sync_api import expect

from game import Game
from harness.chromium import TILES, tiles_of, wait_for
from harness.server import Server
from tests.playing import ROUND, played

START = {"seed": "records"}
WHOLE = played(ROUND * 128, **START)


def finish(tab, **start):
    state = tab.api("new", **start)
    while not state["over"]:
        state = tab.api("moves", dirs=ROUND * 64)
    return state


def go_to(tab, place):
    tab.page.click("#menu")
    tab.page.locator(".places button").nth(["daily", "history", "leaderboard"].index(place)).click()
    expect(tab.page.locator(".places")).to_have_count(0)


def viewer_shows(tab, moves):
    record = WHOLE.record
    game = Game.replay(type(record)(record.rules, record.seed, None, record.moves[:moves]))
    line = f"Move {moves + 1} of {WHOLE.moves}" if moves < WHOLE.moves else f"After move {moves}"
    expect(tab.page.locator(".where")).to_contain_text(line)
    drawn = TILES.replace("#board", ".viewer > .board")
    wait_for(tab.page, f"JSON.stringify({drawn}) === JSON.stringify({tiles_of(game.board.rows)})")


@pytest.fixture
def link(visit):
    owner = visit()
    return owner.api(f"games/{finish(owner, **START)['id']}/share")["url"]


def test_viewer_steps_scrubs_and_plays_by_keyboard_and_touch(visit, link):
    tab = visit(link, ready=False, has_touch=True)
    viewer_shows(tab, 0)
    tab.press("right", "right", "right", "left")
    viewer_shows(tab, 2)
    tab.page.get_by_label("One move forward").tap()
    viewer_shows(tab, 3)
    tab.page.get_by_label("Position").fill("60")
    viewer_shows(tab, 60)
    tab.page.get_by_label("Speed").fill("5")
    tab.press("Space")
    wait_for(tab.page, "document.querySelector('.scrubber input').value > 70")
    tab.click("Pause")
    viewer_shows(tab, int(tab.page.get_by_label("Position").input_value()))
    tab.press("End")
    viewer_shows(tab, WHOLE.moves)
    assert [one["name"] for one in tab.page.context.cookies()] == ["twenty48_preferences"]


def test_link_leaves_the_visitors_game_alone_until_they_play_it(visit, link):
    tab = visit()
    mine = tab.api("moves", dirs=ROUND)
    tab.page.goto(link)
    viewer_shows(tab, 0)
    tab.press("right", "down")
    assert tab.state["rev"] == mine["rev"]
    tab.click("Play this game yourself")
    tab.page.wait_for_url(tab.url)
    tab.shows(played([], **START))
    expect(tab.page.locator("#mode")).to_contain_text("Practice")
    expect(tab.notice).to_contain_text("Previous game")


def test_history_leads_to_replay_review_and_unfinished_games(visit):
    tab = visit()
    unfinished = tab.api("moves", dirs=ROUND)
    finish(tab, **START)
    tab.api("new")
    go_to(tab.open(), "history")
    expect(tab.sheet.locator(".games li").first).to_contain_text(f"{WHOLE.score:,} points")
    tab.click("Replay")
    expect(tab.sheet).to_contain_text("This game still counts")
    expect(tab.page.get_by_text("Play from here")).to_have_count(0)
    tab.press("Escape")
    tab.click("Review")
    expect(tab.sheet).to_contain_text("accuracy")
    tab.press("Escape")
    tab.click("Continue")
    tab.reaches(lambda state: state["id"] == unfinished["id"])


def test_history_is_paged_and_can_be_deleted(visit):
    tab = visit()
    for _ in range(21):
        finish(tab, size=3)
    tab.api("new")
    go_to(tab.open(), "history")
    tab.click("Older")
    expect(tab.sheet.locator(".games li")).to_have_count(1)
    tab.click("Delete my data")
    with tab.page.expect_event("load"):
        tab.click("Delete everything")
    assert tab.reaches(lambda state: state.get("rev") == 1)["best"] == 0
    go_to(tab, "history")
    expect(tab.sheet).to_contain_text("No games yet")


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


def test_rare_win_is_not_rounded_away(visit):
    def with_totals(route):
        history = route.fetch().json()
        route.fulfill(json=history | {"totals": history["totals"] | {"games": 216, "won": 1}})

    tab = visit()
    tab.api("moves", dirs=ROUND)
    tab.page.route("**/games?*", with_totals)
    go_to(tab, "history")
    expect(tab.sheet.locator(".figures")).to_contain_text("0.5%")
