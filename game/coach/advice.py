"""The coach's choice on one board."""

from functools import lru_cache
from typing import NamedTuple

from game import Board, Direction, Spawn
from game.coach import model, tidiness
from game.coach.search import Search

#: About how many 4x4 boards a search may evaluate. Counting work, not time, keeps answers
#: the same on every machine.
_BUDGET = 1100
_DEEPEST = 5


class Advice(NamedTuple):
    direction: Direction
    values: dict[Direction, float]  #: for each direction that changes the board
    depth: int
    by_network: bool  #: if so, values are the points expected from here on


def network_covers(board: Board) -> bool:
    """The sum keeps a search from making a tile above 32768, which it could not look up."""
    return board.size == 4 and board.top_tile <= 16384 and sum(board.cells) < 49152


def prepare(board: Board) -> None:
    """Load what advice on this board needs. Raises BadModel if that is damaged."""
    if network_covers(board):
        model.shipped()


@lru_cache(maxsize=32)
def advise(board: Board, spawn: Spawn) -> Advice:
    """The best direction on a board that is not stuck. The tighter it is, the deeper this looks."""
    by_network = network_covers(board)
    search = Search(model.shipped().evaluate if by_network else tidiness.evaluate, spawn)
    depth = 2 if board.size <= 5 else 1
    values = search.values(board.powers, depth)
    # One more ply tries two tiles in each empty cell and a few replies; many boards come twice.
    growth = 3 * (board.powers.count(0) + 2)
    budget = _BUDGET if by_network else _BUDGET * 8 // len(board.powers)
    while len(values) > 1 and depth < _DEEPEST and search.evaluated * growth <= budget:
        depth += 1
        values = search.values(board.powers, depth)
    return Advice(max(values, key=values.__getitem__), values, depth, by_network)
