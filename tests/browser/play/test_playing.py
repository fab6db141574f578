import pytest
from playwright.sync_api import expect

from harness.chromium import tiles_of, wait_for
from tests.browser.places import MOTION
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import ROUND, played

pytestmark = pytest.mark.smoke


def test_first_visit_has_two_tiles_ready_to_play_even_over_plain_http(visit, server):
    tab = visit(f"http://nearby.test:{server.port}/")
    assert len(tab.tiles) == 2 and not tab.page.evaluate("isSecureContext")
    tab.press("left", "right")
    state = "(await (await fetch('/state')).json())"
    wait_for(tab.page, f"{state}.moves && {state}.ranked")


def test_whole_game_outlasts_reloads_and_the_default_button_starts_another(visit):
    start = {"seed": "whole", "size": 3}
    tab, keys = visit(start=start, **MOTION), ROUND * 2
    tab.press(*keys)
    tab.shows(played(keys, **start))
    tab.page.reload()
    tab.shows(played(keys, **start))
    while not (game := played(keys, **start)).over:
        keys.append(game.board.directions[-1])
    tab.press(*keys[8:])
    tab.shows(game)
    summary = f"You reached {game.board.top_tile}, with {game.score:,} points."
    expect(tab.result).to_contain_text(summary)
    tab.page.reload()
    tab.shows(game)
    expect(tab.result).to_contain_text(summary)
    answer(tab, "Enter")
    assert len(tiles_of(tab.reaches(lambda state: state["moves"] == 0)["board"])) == 2


def answer(tab, key):
    """Press a key as a person does who has stopped to read the dialog."""
    start = tab.page.evaluate("performance.now()")
    wait_for(tab.page, f"performance.now() > {start} + 450")
    tab.press(key)
    expect(tab.result).to_be_hidden()


def test_arrows_do_not_scroll(visit):
    tab = visit(start={"seed": "scroll"}, viewport={"width": 260, "height": 260})
    assert tab.page.evaluate("document.documentElement.scrollHeight > innerHeight")
    tab.press("down", "down", "down")
    tab.shows(played(["down"] * 3, seed="scroll"))
    assert tab.page.evaluate("scrollY") == 0


def test_stray_keys_leave_the_game_alone_even_after_start(visit):
    tab = visit(start={"board": grid("64")})
    tab.page.click("#start")
    new = tab.reaches(lambda state: state["ranked"])
    tab.press("r", "Space", "Enter", "left", "right", "r", "Space", "Enter", *ROUND)
    assert tab.reaches(lambda state: state["moves"] >= 3)["id"] == new["id"]


def test_win_is_announced_once_and_stays_dismissed(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.press("left")
    expect(tab.result).to_contain_text("You made 2048!")
    answer(tab, "Enter")
    tab.press("down")
    state = tab.reaches(lambda state: state["moves"] == 2)
    expect(tab.result).to_be_hidden()
    assert tab.open().tiles == tiles_of(state["board"])
    expect(tab.result).to_be_hidden()


def test_winner_can_start_again_from_the_keyboard(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.press("left")
    expect(tab.result).to_be_visible()
    tab.press("Tab", "Tab")
    answer(tab, "Space")
    tab.reaches(lambda state: not state["won"])


@pytest.mark.parametrize("board", [ABOUT_TO_WIN, ABOUT_TO_LOSE])
def test_hammered_keys_do_not_dismiss_the_dialog(visit, board):
    tab = visit(start={"board": board}, opened=False)
    clock = tab.page.clock  # stopped, so that a busy machine cannot put gaps in the hammering
    clock.install(time=0)
    tab.open()
    clock.pause_at(60)
    tab.page.keyboard.down("Enter")
    tab.press("left")
    expect(tab.result).to_be_visible()
    for _ in range(3):
        clock.run_for(250)
        tab.page.keyboard.down("Enter")
        tab.press("Space", "Escape", *ROUND)
    expect(tab.result).to_be_visible()
    assert tab.state["moves"] == 1
    clock.run_for(500)
    tab.press("Space")
    expect(tab.result).to_be_hidden()
