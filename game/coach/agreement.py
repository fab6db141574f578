"""Whether a game agrees with the coach for longer than a person would.

Good players make the coach's move whenever it is obvious, so that proves nothing. What gives the
coach away is a close call, where another direction is nearly as good and people go either way.
Each sampled stretch gets a sequential test: a running total that rises with each close call that
went the coach's way, and drops sharply at each move that the coach would not have made.

On a large board the coach can want one key for fifty moves, and so agree with a person who holds
that key down. So a move that keeps up a rhythm, of one key or two in turn, adds nothing.
"""

from collections.abc import Callable, Iterable
from math import ceil
from random import Random

from game import Board, Direction, Spawn
from game.coach.teaching import suggest

#: A direction whose value is within this share of the best makes a move a close call.
_CLOSE = 0.01
#: How many close calls one move of the player's own makes up for.
OWN_MOVE = 8
#: The total at which a stretch is taken for the coach's.
CONCLUSIVE = 40
#: Stretches begin this many moves apart, or further if there would be too many of them.
_SPACING, _MOST_STRETCHES = 25, 40
#: The most moves of one game that the coach is asked about. Counting work, not time, keeps
#: answers the same on every machine.
BUDGET = 400

#: A board, and the direction that was played on it.
Played = tuple[Board, Direction]
#: Gives a game's moves with these numbers, counting from 0.
Stretch = Callable[[range], Iterable[Played]]


def like_the_coach(moves: int, stretch: Stretch, spawn: Spawn, chance: Random) -> bool:
    """Of a game with so many moves. `chance` picks the sample."""
    return highest_total(moves, stretch, spawn, chance) >= CONCLUSIVE


def highest_total(moves: int, stretch: Stretch, spawn: Spawn, chance: Random) -> int:
    """How near the sampled stretches come to `CONCLUSIVE`. Each is left once it is below zero."""
    known: dict[int, int] = {}  # by the move's number, since stretches may overlap
    highest = 0
    for start in _starts(moves, chance):
        total, numbers = 0, range(start, min(start + BUDGET, moves))
        directions: dict[int, Direction] = {}
        for number, (board, played) in zip(numbers, stretch(numbers), strict=True):
            if number not in known:
                known[number] = evidence(board, played, spawn)
            directions[number] = played
            in_rhythm = played == directions.get(number - 2)
            total += min(known[number], 0) if in_rhythm else known[number]
            highest = max(highest, total)
            if highest >= CONCLUSIVE or len(known) >= BUDGET:
                return highest
            if total < 0:
                break
    return highest


def evidence(board: Board, played: Direction, spawn: Spawn) -> int:
    """What one move shows. The hint and the strongest move are both the coach's."""
    suggestion = suggest(board, spawn)
    coachs = {suggestion.direction, suggestion.strongest.direction}
    if played not in coachs:
        return -OWN_MOVE
    values = suggestion.strongest.values
    nearly_best = (1 - _CLOSE) * max(values.values())
    return int(any(values[way] >= nearly_best for way in values.keys() - coachs))


def _starts(moves: int, chance: Random) -> list[int]:
    """The first move, and others evenly spread from a random one on.

    They are shuffled, so that no part of a game can be played to use up the budget.
    """
    spacing = max(_SPACING, ceil(moves / _MOST_STRETCHES))
    spread = range(chance.randint(1, spacing), moves, spacing)
    starts = [start for start in (0, *spread) if start + CONCLUSIVE <= moves]
    chance.shuffle(starts)
    return starts
