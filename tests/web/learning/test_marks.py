import pytest

from game import Board, Direction
from game.coach.reasons import Reason
from game.play.learning.marks import marked_cells
from tests.grids import grid

BOARD = Board.from_rows(grid("0 2 0 2 / 8 0 0 16 / 0 0 8 0 / 64 32 0 32"))


@pytest.mark.parametrize(
    ("kind", "facts", "cells"),
    [
        ("joins", {"tile": 32}, [13, 15]),
        ("more_room", {"many": 10, "few": 8}, [1, 3, 13, 15]),
        ("lines_up", {"tile": 8}, [4, 10]),
        ("more_pairs", {"many": 2, "few": 0}, [4, 10, 12, 13, 15]),
        ("keeps_together", {"tile": 16, "second": 8}, [4, 7]),
        ("ends_game", {"tenths": 5}, []),
        ("general", {}, []),
    ],
)
def test_reason_marks_its_tiles_where_they_are_before_the_move(kind, facts, cells):
    assert marked_cells(BOARD, Reason(kind, Direction.LEFT, Direction.UP, facts)) == cells


def test_reason_about_the_corner_marks_the_top_tile():
    board = Board.from_rows(grid("0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 0 0 64 4"))
    reason = Reason("takes_corner", Direction.LEFT, Direction.UP, {"tile": 64})
    assert marked_cells(board, reason) == [14]
