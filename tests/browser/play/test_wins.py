"""A win is told once for a game, whichever of its lines is in play."""

import pytest
from playwright.sync_api import expect

from tests.grids import grid

#: Left and right each make 2048 and end the game. The same move twice would be the same line.
WIN_AND_LOSE = grid("1024 1024 8 16 / 32 64 128 256 / 8 16 32 64 / 32 64 128 256")
WON = "You made 2048!"


def test_win_is_told_once_through_a_share_and_an_undo(visit):
    tab = visit(start={"board": WIN_AND_LOSE})
    tab.press("left")
    expect(tab.page.locator("#result-title")).to_have_text(WON)
    shared = tab.state["id"]
    tab.api(f"games/{shared}/share")
    tab.open().press("u")
    assert tab.reaches(lambda state: state["moves"] == 0)["id"] != shared
    tab.press("right")
    expect(tab.result).to_be_visible()
    expect(tab.page.locator("#result-title")).to_have_text("Game over")


@pytest.mark.parametrize(
    ("first", "second", "title"),
    [(False, True, "Game over"), (True, False, "Game over"), (False, False, WON)],
)
def test_wins_that_were_stored_for_each_line_still_count(visit, first, second, title):
    tab = visit(start={"board": WIN_AND_LOSE})
    shared = tab.api("move/left")["id"]
    tab.api(f"games/{shared}/share")
    stored = {shared: first, tab.api("undo")["id"]: second}
    tab.page.evaluate("(told) => localStorage['twenty48.wins'] = JSON.stringify(told)", stored)
    tab.open().press("right")
    expect(tab.page.locator("#result-title")).to_have_text(title)
