"""Model players who never search, and follow just the habits that they are given."""

import random
from collections.abc import Collection
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from game import Board, Direction, Game, Slide
from game.coach.habits import Habit

LEFT, RIGHT, UP, DOWN = Direction
#: For each corner: toward it along its row, toward its row, and the two ways back.
_WAYS = [(LEFT, UP, RIGHT, DOWN), (RIGHT, UP, LEFT, DOWN), (LEFT, DOWN, RIGHT, UP)]
_WAYS += [(RIGHT, DOWN, LEFT, UP)]
_CORNER_CELLS = (0, 3, 12, 15)


class Style(NamedTuple):
    """How much a player makes of each habit, and how often they just press a key."""

    by_direction: float  #: for keeping to two directions
    by_position: float  #: for having the largest tile in the corner
    order: float
    steepness: float  #: how much more large tiles matter to order
    pairs: float
    room: float
    slips: float = 0


STYLES = {
    "even-handed": Style(3, 30, 1.0, 2, 1.0, 10),
    "anchored": Style(1, 70, 1.3, 2, 1.2, 12),
    "hasty": Style(5, 25, 0.35, 2.4, 0.8, 12, slips=0.005),
    "two-handed": Style(8, 35, 1.2, 2, 1.3, 9),
    "roomy": Style(2, 40, 0.5, 2.3, 0.8, 16),
    "distracted": Style(4, 45, 2.2, 1.7, 1.0, 10, slips=0.003),
}


def _lines(powers: bytes) -> list[bytes]:
    return [powers[n * 4 : n * 4 + 4] for n in range(4)] + [powers[n::4] for n in range(4)]


@cache
def _rises(line: bytes, peak: int, steepness: float) -> float:
    """How much its tiles rise, going away from the place of the board's largest tile."""
    outward = [*pairwise(line[peak:]), *pairwise(line[peak::-1])]
    return float(sum(max(0, far**steepness - near**steepness) for near, far in outward))


@cache
def _paired(line: bytes) -> int:
    return sum(a * a for a, b in pairwise(line) if a == b)


def _chance_of_losing(after: Board) -> float:
    """At the new tile, or at the one after the safest reply."""

    def at_once(board: Board) -> float:
        tight = board.powers.count(0) == 1
        return sum(tile.chance for tile in board.new_tiles() if tile.board.stuck) if tight else 0

    return sum(
        tile.chance * min((at_once(one.board) for one in tile.board.options().values()), default=1)
        for tile in after.new_tiles()
    )


def play(seed: str, habits: Collection[Habit], style: Style, corner: int) -> Game:
    """A whole game. With no habit, a player takes the most points now."""
    chance, game = random.Random(seed), Game.new(seed=seed)

    def worth(way: Direction, slide: Slide) -> float:
        powers, lines = slide.board.powers, _lines(slide.board.powers)
        total: float = chance.random() + slide.gained**0.5
        if Habit.CORNER in habits:
            total += style.by_direction * (0, 0, -1, -3)[_WAYS[corner].index(way)]
            in_corner = [powers[cell] == max(powers) for cell in _CORNER_CELLS]
            total += style.by_position * (in_corner[corner] + 2 * any(in_corner))
        if Habit.ORDER in habits:
            row, column = divmod(powers.index(max(powers)), 4)
            peaks = zip(lines, [column] * 4 + [row] * 4, strict=True)
            total -= style.order * sum(_rises(*one, style.steepness) for one in peaks)
        if Habit.PAIRS in habits:
            joined = sum((value.bit_length() - 2) ** 2 for _, value in slide.merges)
            total += style.pairs * (sum(map(_paired, lines)) + 1.5 * joined)
            total += style.room * powers.count(0)
        if Habit.DANGER in habits and powers.count(0) <= 2:
            total -= 2000 * _chance_of_losing(slide.board)
        return total

    while options := game.board.options():
        if chance.random() < style.slips:
            way = chance.choice(list(options))
        else:
            way = max(options, key=lambda way: worth(way, options[way]))
        game, _ = game.move(way)
    return game
