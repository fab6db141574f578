"""The strongest move that the coach can find on one board."""

from functools import lru_cache
from typing import NamedTuple

from game import Board, Direction, Malformed, Spawn
from game.coach import model, tidiness
from game.coach.downgrading import views
from game.coach.search import Search
from game.engine.rules import spawn_rule

NETWORK_SIZE = 4
#: About how many 4x4 boards a search may evaluate. Counting work, not time, keeps answers
#: the same on every machine.
BUDGET = 1100
DEEPEST = 5


class Advice(NamedTuple):
    direction: Direction  #: the one with the highest value
    values: dict[Direction, float]  #: for each direction that changes the board
    depth: int  #: how many moves ahead the search looked
    by_network: bool  #: if so, values are the points expected from here on


def evaluator(size: int) -> model.Evaluate:
    """How the coach judges a board of this size: by its network, or else by a rule of thumb."""
    return model.shipped().evaluate if size == NETWORK_SIZE else tidiness.evaluate


@lru_cache(maxsize=64)
def advise(board: Board, spawn: Spawn | str = Spawn.EVEN) -> Advice:
    """The strongest move. The tighter the board is, the deeper this looks.

    The first call for a 4x4 board loads the network. Raises Malformed if the board is stuck.
    """
    if not board.directions:
        raise Malformed("the board is stuck: no direction changes it, so there is no advice")
    by_network = board.size == NETWORK_SIZE
    powers = board.powers
    boards = views(powers) if by_network else [powers]
    search = Search(evaluator(board.size), spawn_rule(spawn))
    depth = 2 if board.size <= 5 else 1
    values = search.mean_values(boards, depth)
    # One more ply tries two tiles in each empty cell and a few replies; many boards come twice.
    growth = 3 * (powers.count(0) + 2)
    budget = BUDGET if by_network else BUDGET * 8 // len(powers)
    while len(values) > 1 and depth < DEEPEST and search.evaluated * growth <= budget:
        depth += 1
        values = search.mean_values(boards, depth)
    return Advice(max(values, key=values.__getitem__), values, depth, by_network)
