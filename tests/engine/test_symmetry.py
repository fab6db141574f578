from game import Board
from game.engine.symmetry import symmetries
from tests.grids import grid


def test_symmetries_are_the_different_ways_a_board_can_lie():
    board = Board.from_rows(grid("0 0 0 0 / 0 4 0 2 / 32 8 0 0 / 1024 64 16 4"))
    found = symmetries(board)
    assert found[0] == board and len(found) == 8
    assert all(set(symmetries(other)) == set(found) for other in found)
    assert len(symmetries(Board.from_rows(grid("2")))) == 4
