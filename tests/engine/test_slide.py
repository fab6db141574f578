import json
from pathlib import Path

import pytest

from game import Board, Direction, Malformed
from tests.grids import grid

CASES = Path(__file__).parents[1] / "data" / "slides.jsonl"


def test_every_slide_agrees_with_the_original_game():
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    assert len(cases) == 600
    for case in cases:
        board = Board.from_rows(case["board"])
        slide = board.slide(Direction(case["dir"]))
        after, gained = (slide.board, slide.gained) if slide else (board, 0)
        assert (after.rows, gained, board.stuck) == (case["after"], case["gained"], case["stuck"])
        assert (slide is None) == (case["after"] == case["board"])


@pytest.mark.parametrize(
    ("before", "direction", "after"),
    [
        ("0 2 2 4", "left", "4 4 0 0"),
        ("8 8 16 0", "left", "16 16 0 0"),
        ("2 2 2 2", "left", "4 4 0 0"),
        ("2 2 2 0", "right", "0 0 2 4"),
    ],
)
def test_merged_tile_does_not_merge_again(before, direction, after):
    assert Board.from_rows(grid(before)).slide(direction).board.rows == grid(after)


def test_merge_in_one_row_does_not_block_another():
    slide = Board.from_rows(grid("8 2 2 0 / 8 16 4 4")).slide(Direction.LEFT)
    assert (slide.board.rows, slide.gained) == (grid("8 4 0 0 / 8 16 8 0"), 12)


def test_slide_says_which_tiles_moved_and_merged():
    board = Board.from_rows(grid("0 2 0 2"))
    assert board.slide(Direction.LEFT)[1:] == (((1, 0), (3, 0)), ((0, 4),), 4)
    assert board.slide(Direction.RIGHT)[1:] == (((1, 3),), ((3, 4),), 4)
    assert board.slide(Direction.DOWN)[1:] == (((1, 13), (3, 15)), (), 0)
    assert board.slide(Direction.UP) is None


def test_play_goes_beyond_the_largest_given_tile():
    assert Board.from_rows(grid("1048576 1048576")).slide("left").board.top_tile == 2097152


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[2, 0], [0, 0]], "3 to 8 rows"),
        (7, "3 to 8 rows"),
        ([[2, 0, 0], [0, 0], [0, 0, 0]], "row 2 needs 3"),
        *((grid(value), "power of two") for value in ("1", "3", "-2", "2097152")),
        ([[2.0, 0, 0], [0, 0, 0], [0, 0, 0]], "holds 2.0"),
        ([[2, False, 0], [0, 0, 0], [0, 0, 0]], "holds False"),
        (grid("0"), "at least one tile"),
    ],
)
def test_malformed_board_is_refused_with_its_cause(rows, cause):
    with pytest.raises(Malformed, match=cause):
        Board.from_rows(rows)


def test_unknown_direction_is_malformed():
    with pytest.raises(Malformed, match="sideways"):
        Board.from_rows(grid("2")).slide("sideways")
