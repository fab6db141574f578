"""The built-in players that a bot is measured against. Like a bot, each sees only the board."""

import random
from collections.abc import Callable
from typing import NamedTuple

from game import Board, Direction, Rules
from game.coach.advice import advise, evaluator
from game.coach.downgrading import downgraded
from game.coach.search import Search

Choose = Callable[[Board], Direction]

_TOWARD_CORNER = (Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP)


class Opponent(NamedTuple):
    description: str
    prepare: Callable[[Rules], Choose]  #: does any slow loading, which is not timed as a move


def at_random(board: Board) -> Direction:
    return random.choice(board.directions)


def into_corner(board: Board) -> Direction:
    return min(board.directions, key=_TOWARD_CORNER.index)


def _quick_coach(rules: Rules) -> Choose:
    evaluate = evaluator(rules.size)

    def choose(board: Board) -> Direction:
        values = Search(evaluate, rules.spawn).values(downgraded(board.powers), depth=1)
        return max(values, key=values.__getitem__)

    return choose


def _full_coach(rules: Rules) -> Choose:
    evaluator(rules.size)  # loads the network
    return lambda board: advise(board, rules.spawn).direction


OPPONENTS = {
    "random": Opponent("any direction that moves", lambda _: at_random),
    "corner": Opponent("the first of down, left, right and up that moves", lambda _: into_corner),
    "coach": Opponent("the game's coach, looking only one move ahead", _quick_coach),
    "coach-full": Opponent("the game's coach with its full search, which is slow", _full_coach),
}
