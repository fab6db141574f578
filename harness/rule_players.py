"""Model players who go by rules of thumb. The diagnosis was tuned on them.

Those of habit_players.py add up weighted scores. These strike moves off a checklist, or plan two
slides ahead, and each has its own idea of what order and a pair are.
"""

import random
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import NamedTuple

from game import Game, Slide, Spawn
from game.coach.habits import Habit

_NEIGHBOURS = [(cell, cell + 1) for cell in range(16) if cell % 4 < 3]
_NEIGHBOURS += [(cell, cell + 4) for cell in range(12)]
_CORNER_CELLS = (0, 3, 12, 15)

#: How badly a slide does by one rule. Less is better.
Fault = Callable[[Slide, Spawn], float]


class Rule(NamedTuple):
    habit: Habit
    fault: Fault
    tolerance: float = 0  #: a move that is worse than the best by more than this is struck off


def _distance(one: int, other: int) -> int:
    return abs(one // 4 - other // 4) + abs(one % 4 - other % 4)


def _off_corner(slide: Slide, _: Spawn) -> float:
    powers = slide.board.powers
    tops = [cell for cell in range(16) if powers[cell] == max(powers)]
    return min(_distance(top, corner) for top in tops for corner in _CORNER_CELLS)


def _scattered(slide: Slide, _: Spawn) -> float:
    """How far tiles lie from the largest, each by its value."""
    powers = slide.board.powers
    top = powers.index(max(powers))
    far = sum(2**power * _distance(cell, top) for cell, power in enumerate(powers) if power > 2)
    return float(far / 2 ** powers[top])


def _uphill(slide: Slide, _: Spawn) -> float:
    """How many tiles from 16 up lie behind a smaller one, as seen from the largest."""
    powers = slide.board.powers
    top = powers.index(max(powers))
    outward = (sorted(side, key=lambda cell: _distance(cell, top)) for side in _NEIGHBOURS)
    return sum(powers[far] > max(powers[near], 3) for near, far in outward)


def _broken_chain(slide: Slide, _: Spawn) -> float:
    """The gaps between the four largest tiles, from each to the next."""
    powers = slide.board.powers
    largest = sorted(range(16), key=lambda cell: -powers[cell])[:4]
    return sum(_distance(a, b) - 1 for a, b in pairwise(largest) if powers[b] > 2)


def _unpaired(slide: Slide, _: Spawn) -> float:
    """Counts the points made now, and half of those left ready."""
    powers = slide.board.powers
    ready = sum(2 ** powers[a] for a, b in _NEIGHBOURS if powers[a] == powers[b] > 0)
    return -float(slide.gained + ready)


def _unpaired_next(slide: Slide, _: Spawn) -> float:
    """Counts the points of this slide and the best next one, as if no tile came between."""
    then = max((one.gained for one in slide.board.options().values()), default=0)
    return -(slide.gained + 0.8 * then)


def _crowded(slide: Slide, _: Spawn) -> float:
    return -slide.board.powers.count(0)


def _dies_at_once(slide: Slide, spawn: Spawn) -> float:
    if slide.board.powers.count(0) > 1:
        return 0
    return sum(tile.chance for tile in slide.board.new_tiles(spawn) if tile.board.stuck)


def _dies_soon(slide: Slide, spawn: Spawn) -> float:
    if slide.board.powers.count(0) > 2:
        return 0
    return sum(
        tile.chance
        * min((_dies_at_once(one, spawn) for one in tile.board.options().values()), default=1)
        for tile in slide.board.new_tiles(spawn)
    )


def _planned(fault: Fault) -> Fault:
    """A fault that the next slide can mend counts half."""

    def planned(slide: Slide, spawn: Spawn) -> float:
        now = fault(slide, spawn)
        return now + min([now, *(fault(one, spawn) for one in slide.board.options().values())])

    return planned


#: Each player's rules, in the order in which they are applied.
CHECKLISTS = {
    # Looks only one tile ahead for danger.
    "short-sighted": [
        Rule(Habit.DANGER, _dies_at_once),
        Rule(Habit.CORNER, _off_corner),
        Rule(Habit.ORDER, _uphill),
        Rule(Habit.PAIRS, _unpaired),
        Rule(Habit.ORDER, _scattered),
    ],
    # Keeps order only loosely.
    "easy-going": [
        Rule(Habit.DANGER, _dies_soon),
        Rule(Habit.CORNER, _off_corner),
        Rule(Habit.ORDER, _uphill, 1),
        Rule(Habit.PAIRS, _unpaired, 4),
        Rule(Habit.ORDER, _scattered, 0.03),
        Rule(Habit.PAIRS, _crowded),
    ],
    "planning": [
        Rule(Habit.DANGER, _dies_soon, 0.2),
        Rule(Habit.CORNER, _planned(_off_corner)),
        Rule(Habit.ORDER, _planned(_broken_chain), 1),
        Rule(Habit.ORDER, _scattered, 0.1),
        Rule(Habit.PAIRS, _unpaired_next),
        Rule(Habit.ORDER, _uphill),
    ],
}


def play(seed: str, habits: Collection[Habit], checklist: list[Rule], spawn: Spawn) -> Game:
    """A whole game, by the rules of these habits. Chance picks among the moves that are left."""
    chance, game = random.Random(seed), Game.new(seed=seed, spawn=spawn)
    rules = [rule for rule in checklist if rule.habit in habits]
    while left := game.board.options():
        for rule in rules:
            if len(left) > 1:
                faults = {way: rule.fault(slide, spawn) for way, slide in left.items()}
                most = min(faults.values()) + rule.tolerance
                left = {way: slide for way, slide in left.items() if faults[way] <= most}
        game, _ = game.move(chance.choice(list(left)))
    return game
