"""Expectimax: the best move on average over every tile that may appear.

Run it with `twenty48 arena examples/expectimax.py`.
"""

from game import Board, Direction, Spawn

DEPTH = 2  # moves to look ahead; each one more takes dozens of times as long
WEIGHTS = [7, 6, 5, 4, 6, 5, 4, 3, 5, 4, 3, 2, 4, 3, 2, 1]  # of the cells of a 4x4 board


def worth(board: Board, spawn: Spawn, depth: int) -> float:
    """How good a board is just after a slide. A lost game is worth 0."""
    if depth == 1:
        return sum(weight * value for weight, value in zip(WEIGHTS, board.cells, strict=True))
    total = 0.0
    for tile in board.new_tiles(spawn):
        replies = [worth(reply.board, spawn, depth - 1) for reply in tile.board.options().values()]
        total += tile.chance * max(replies, default=0)
    return total


def choose(board: Board, spawn: Spawn = Spawn.EVEN) -> Direction:
    options = board.options()
    return max(options, key=lambda direction: worth(options[direction].board, spawn, DEPTH))
