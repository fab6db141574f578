"""What `game.coach` offers to programs."""

import pytest

from game import Board, Malformed, Spawn
from game.coach import Advice, advise
from tests.grids import grid


def test_advice_values_each_possible_direction_and_picks_the_best():
    board = Board.from_rows(grid("8 4 2 / 2"))
    advice = advise(board)
    assert isinstance(advice, Advice) and list(advice.values) == board.directions
    assert advice.values[advice.direction] == max(advice.values.values())
    assert advice == advise(board, Spawn.EVEN) != advise(board, "classic")


def test_stuck_board_gets_no_advice():
    with pytest.raises(Malformed, match="stuck"):
        advise(Board.from_rows([[2, 4, 2], [4, 2, 4], [2, 4, 2]]))


def test_unknown_spawn_rule_is_malformed():
    with pytest.raises(Malformed, match="even or classic"):
        advise(Board.from_rows(grid("2")), "odd")
