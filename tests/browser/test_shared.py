"""A shared game and its challenge."""

import pytest
from playwright.sync_api import expect

from game import Game
from harness.chromium import TILES, tiles_of, wait_for
from tests.browser.places import finish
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
