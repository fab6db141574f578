"""A first bot: take the most points now. Run it with `twenty48 arena examples/greedy.py`."""

from game import Board, Direction


def choose(board: Board) -> Direction:
    options = board.options()
    return max(options, key=lambda direction: options[direction].gained)
