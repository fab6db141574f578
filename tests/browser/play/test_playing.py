import pytest
from playwright.sync_api import expect

from harness.chromium import tiles_of, wait_for
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import ROUND, played, random_keys

pytestmark = pytest.mark.smoke


def test_first_visit_shows_two_tiles_ready_to_play(visit):
    tab = visit()
    assert len(tab.tiles) == 2
    tab.press("left", "right")
    assert tab.reaches(lambda state: state["moves"])["ranked"]


def test_phone_on_the_same_network_plays_over_plain_http(visit, server):
    tab = visit(f"http://nearby.test:{server.port}/")
    assert not tab.page.evaluate("isSecureContext")
    tab.press("left", "right")
    wait_for(tab.page, "(await (await fetch('/state')).json()).moves")


def test_whole_game_is_played_and_the_default_button_starts_another(visit):
    tab = visit(start={"seed": "whole"})
    keys = ROUND * 60
    game = played(keys, seed="whole")
    assert game.over
    tab.press(*keys)
    tab.shows(game)
    expect(tab.result).to_contain_text(
        f"You reached {game.board.top_tile}, with {game.score:,} points."
    )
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


def test_reload_resumes_the_game(visit):
    tab, keys = visit(start={"seed": "reload"}), random_keys(12)
    tab.press(*keys)
    tab.shows(played(keys, seed="reload"))
    tab.page.reload()
    tab.shows(played(keys, seed="reload"))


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


def test_loss_survives_a_reload(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    tab.press("left")
    state = tab.reaches(lambda state: state["over"])
    assert tab.open().tiles == tiles_of(state["board"])
    expect(tab.result).to_contain_text("with 16 points")


@pytest.mark.parametrize("board", [ABOUT_TO_WIN, ABOUT_TO_LOSE])
def test_hammered_keys_do_not_dismiss_the_dialog(visit, board):
    tab = visit(start={"board": board})
    clock = tab.page.clock  # stopped, so that a busy machine cannot put gaps in the hammering
    clock.install(time=0)
    tab.open()
    clock.pause_at(60)
    tab.page.keyboard.down("Enter")
    tab.press("left")
    expect(tab.result).to_be_visible()
    for _ in range(6):
        clock.run_for(250)
        tab.page.keyboard.down("Enter")
        tab.press("Space", "Escape", *ROUND)
    expect(tab.result).to_be_visible()
    assert tab.state["moves"] == 1
    clock.run_for(500)
    tab.press("Space")
    expect(tab.result).to_be_hidden()
