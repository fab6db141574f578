import pytest

from game import Board, Direction, Spawn
from game.coach.advice import advise
from tests.grids import grid


def test_search_goes_deeper_when_the_board_is_tight():
    roomy = Board.from_rows(grid("2 4 / 8"))
    tight = Board.from_rows(grid("1024 512 256 128 / 8 16 32 64 / 4 2 8 4 / 2 8 2 0"))
    assert advise(tight, Spawn.EVEN).depth > advise(roomy, Spawn.EVEN).depth == 2


@pytest.mark.parametrize(
    "text",
    [
        "1048576 1048576 2",
        "16384 16384 16384 16384",
        "32768 16384 8192 4096 / 256 512 1024 2048 / 128 64 32 16 / 2 2 4 8",
        "65536 32768 16384 8192 / 512 1024 2048 4096 / 256 128 64 32 / 4 4 8 16",
    ],
)
def test_network_covers_every_4x4_board(text):
    board = Board.from_rows(grid(text))
    advice = advise(board, Spawn.EVEN)
    assert advice.by_network
    assert set(advice.values) == {way for way in Direction if board.slide(way)}


def test_board_with_large_tiles_is_judged_like_its_smaller_twin():
    large = grid("16384 8192 4096 2 / 2048 1024 512 2 / 256 128 64 2 / 2 2 2 0")
    small = [[value // 2 if value > 2 else value for value in row] for row in large]
    assert advise(Board.from_rows(large), Spawn.EVEN) == advise(Board.from_rows(small), Spawn.EVEN)
