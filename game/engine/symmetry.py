"""A board turned and mirrored, which is the same position to play."""

from game.engine.board import Board


def symmetries(board: Board) -> list[Board]:
    """The up to eight different ways that the board can lie, beginning with itself."""
    size, powers = board.size, board.powers
    found = []
    for _ in range(4):
        rows = [powers[first : first + size] for first in range(0, len(powers), size)]
        found += [powers, b"".join(row[::-1] for row in rows)]
        powers = b"".join(powers[column::size][::-1] for column in range(size))
    return [Board(one) for one in dict.fromkeys(found)]
