"""The four habits of good play, and how far a board falls short of each.

They are the one vocabulary of lessons, hints, reviews, puzzles and progress.
"""

from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from game import Board, Slide, Spawn
from game.coach.grid import sides, spans

#: What a pair that is lined up is worth, beside one that is joined.
_READY_PAIR = 0.8


class Habit(StrEnum):
    CORNER = "corner"  #: keep the largest tile in a corner
    ORDER = "order"  #: keep tiles falling away from it
    PAIRS = "pairs"  #: bring equal tiles together
    DANGER = "danger"  #: on a tight board, check what the next tile could do


def steps_from_corner(board: Board) -> int:
    """How far the nearest of the largest tiles is from a corner."""
    powers, top, last = board.powers, max(board.powers), board.size - 1
    places = (divmod(cell, last + 1) for cell, power in enumerate(powers) if power == top)
    return min(min(row, last - row) + min(column, last - column) for row, column in places)


def disorder(board: Board) -> int:
    """How much tiles rise, going away from the largest. Large tiles weigh more."""
    powers, size = board.powers, board.size
    row, column = divmod(powers.index(max(powers)), size)
    peaks = [column] * size + [row] * size
    return sum(_rise(powers[span], peak) for span, peak in zip(spans(size), peaks, strict=True))


@lru_cache(maxsize=8192)
def _rise(line: bytes, peak: int) -> int:
    outward = [*pairwise(line[peak:]), *pairwise(line[peak::-1])]
    return sum(max(0, far * far - near * near) for near, far in outward)


def largest_pair(slide: Slide) -> int:
    """The largest value of which a slide joins two tiles, or leaves two side by side."""
    values = slide.board.cells
    side_by_side = [values[a] for a, b in sides(slide.board.size) if values[a] == values[b]]
    return max([0, *side_by_side, *(value // 2 for _, value in slide.merges)])


def pairing(slide: Slide) -> float:
    """The points for the pairs that a slide joins, and most of those that the next one could."""
    ready = max((then.gained for then in slide.board.options().values()), default=0)
    return slide.gained + _READY_PAIR * ready


def risk(after: Board, spawn: Spawn, more_moves: int = 0) -> float:
    """The chance that the game ends at the new tile, or within more moves of the safest play."""
    if after.powers.count(0) > more_moves + 1:
        return 0
    total = 0.0
    for tile in after.new_tiles(spawn):
        replies = (slide.board for slide in tile.board.options().values())
        risks = (risk(then, spawn, more_moves - 1) if more_moves else 0 for then in replies)
        total += tile.chance * min(risks, default=1)
    return total
