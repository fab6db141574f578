"""The page of a shared game."""

import re

import pytest
from playwright.sync_api import expect

from game import Game
from harness.chromium import TILES, tiles_of, wait_for
from tests.browser.places import PHONE, finish, score_a_little
from tests.browser.routes import stretched_to
from tests.playing import ROUND, played

START = {"seed": "records"}
WHOLE = played(ROUND * 128, **START)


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
    return owner.api(f"games/{finish(owner, **START)['id']}/share", name="<i>Ana")["url"]


@pytest.mark.smoke
def test_viewer_steps_scrubs_and_plays_by_keyboard_and_touch(visit, link):
    tab = visit(link, ready=False, has_touch=True)
    viewer_shows(tab, WHOLE.moves)
    tab.press("Home", "right", "right", "right", "left")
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


@pytest.mark.smoke
def test_link_leaves_the_visitors_game_alone_until_they_play_it(visit, link):
    tab = visit()
    score_a_little(tab)
    mine = tab.state
    tab.page.goto(link)
    viewer_shows(tab, WHOLE.moves)
    tab.press("left", "down")
    assert tab.state["rev"] == mine["rev"]
    tab.click("Beat it")
    tab.page.wait_for_url(tab.url)
    tab.shows(played([], **START))
    assert tab.state["challenge"]["score"] == WHOLE.score
    assert tab.state["worth_restoring"]["id"] == mine["id"]


def test_link_opens_on_the_final_board_and_plays_from_the_start(visit, link):
    tab = visit(link, ready=False, viewport=PHONE)
    viewer_shows(tab, WHOLE.moves)
    expect(tab.page.locator("h2")).to_have_text(f"<i>Ana scored {WHOLE.score:,}")
    expect(tab.page.locator(".viewer")).not_to_contain_text("4×4")
    for part in ("h2", "#beat", ".viewer > .board", ".controls"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    tab.click("Watch from start")
    expect(tab.page.locator(".where")).to_contain_text(re.compile(r"Move \d of"))


def test_double_click_on_beat_it_starts_one_game_without_a_cookie(visit, link):
    tab, held = visit(link, ready=False), []
    viewer_shows(tab, WHOLE.moves)
    tab.page.route("**/challenge", lambda route: held.append(route))
    with tab.page.expect_request("**/challenge"):
        tab.page.dblclick("#beat")
    tab.press("Enter", "Home")
    viewer_shows(tab, 0)
    (only,) = held
    only.continue_()
    tab.page.wait_for_url(tab.direct)
    tab.shows(played([], **START))


def test_beat_it_says_why_it_failed_and_works_again_also_after_back(visit, link):
    tab = visit(link, ready=False)
    viewer_shows(tab, WHOLE.moves)
    tab.page.route("**/challenge", lambda route: route.abort(), times=1)
    tab.click("Beat it")
    expect(tab.page.locator("#not-started")).to_contain_text("cannot be reached")
    games = set()
    for _ in range(2):
        tab.page.press("#beat", "Enter")
        tab.page.wait_for_url(tab.direct)
        games.add(tab.state["id"])
        tab.page.go_back()
        viewer_shows(tab, WHOLE.moves)
    assert len(games) == 2


@pytest.mark.parametrize("width", [240, 360])
def test_longest_move_line_leaves_the_controls_in_place(visit, link, width):
    tab = visit(link, ready=False, viewport={"width": width, "height": 640})
    tab.page.route("**/frames?*", stretched_to(20_000))
    tab.page.reload()
    line, buttons = tab.page.locator(".where"), tab.page.locator(".controls .actions")
    expect(line).to_be_visible()
    places = []
    for key, text in (("Home", "Move 1 of"), ("End", "After move"), ("left", "Move 20,000 of")):
        tab.press(key)
        expect(line).to_contain_text(text)
        assert line.evaluate("(line) => line.scrollWidth <= line.clientWidth")
        places.append(buttons.bounding_box())
    assert places == places[:1] * 3


def test_space_plays_after_a_click_on_an_arrow(visit, link):
    tab = visit(link, ready=False)
    viewer_shows(tab, WHOLE.moves)
    tab.press("Home")
    tab.click("One move forward")
    viewer_shows(tab, 1)
    tab.press("Space")
    expect(tab.page.locator(".controls .primary")).to_have_text("Pause")


def test_hidden_daily_game_leads_to_todays_board(visit):
    tab = visit()
    tab.page.goto(tab.api(f"games/{finish(tab, daily=True)['id']}/share")["url"])
    expect(tab.page.locator("main")).to_contain_text("No peeking yet")
    tab.audit()
    tab.page.get_by_role("link", name="Play today").click()
    expect(tab.sheet.locator("h2")).to_have_text("Today\u2019s board")
