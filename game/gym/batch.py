"""The rules on NumPy, for many boards at once. A seeded test holds them to the engine.

A batch holds powers, with the axes (row, column, board). As the boards come last, each operation
runs along unbroken memory. Choices are made by multiplying with 0 or 1, which is quicker than
branching.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game import Spawn
from game.engine.rules import FOURS_IN_TEN

Powers = NDArray[np.uint8]
Flags = NDArray[np.bool_]

#: Eight merges of tiles of this power make 2**31 points.
_POWER_TOO_WIDE = 27


class Slides(NamedTuple):
    """What each action does to each board. The first axis is the action, and the last the board."""

    afterstates: Powers  #: the boards before their new tiles
    gains: NDArray[np.int64]
    moves: Flags


def slide_every_way(boards: Powers) -> Slides:
    # Each way is turned so that its tiles slide toward place 0: (place, action, line, board).
    columns_first = boards.swapaxes(0, 1)
    lines = np.stack([columns_first, columns_first[::-1], boards, boards[::-1]], axis=1)
    _close_gaps(lines)
    gains = _merge(lines)
    _close_gaps(lines)
    left, right, up, down = lines.swapaxes(0, 1)
    afterstates = np.stack([left.swapaxes(0, 1), right[::-1].swapaxes(0, 1), up, down[::-1]])
    moves = (afterstates != boards).any(axis=(1, 2))
    return Slides(afterstates, gains, np.asarray(moves))


def _close_gaps(lines: Powers) -> None:
    for place in reversed(range(len(lines) - 1)):
        moving = lines[place + 1 :] * (lines[place] == 0).view(np.uint8)
        lines[place + 1 :] -= moving
        lines[place:-1] += moving


def _merge(lines: Powers) -> NDArray[np.int64]:
    """Join equal neighbours, leaving a gap behind each. Gives the points by action and board."""
    # Narrow numbers are several times quicker, and only a large board's tiles can outgrow them.
    points = np.int32 if lines.max() < _POWER_TOO_WIDE else np.int64
    gains = np.zeros((lines.shape[1], lines.shape[3]), np.int64)
    for near, far in pairwise(lines):
        merging = ((near == far) & (near != 0)).view(np.uint8)
        near += merging
        far -= far * merging
        gains += np.left_shift(merging, near, dtype=points).sum(axis=1, dtype=points)
    return gains


def deal(boards: Powers, wanted: Flags, spawn: Spawn, generator: np.random.Generator) -> None:
    """Put a new tile on each of the boards that are `wanted`."""
    for_cell, for_value = generator.random((2, len(wanted)))
    empty = (boards == 0).view(np.uint8).reshape(-1, len(wanted))
    ranks = _running_totals(empty)
    chosen_rank = (for_cell * ranks[-1]).astype(np.uint8) + 1
    power = (1 + (10 * for_value < FOURS_IN_TEN[spawn]).view(np.uint8)) * wanted
    boards += ((ranks == chosen_rank).view(np.uint8) * empty * power).reshape(boards.shape)


def _running_totals(rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """As `cumsum` down the rows, which takes ten times as long."""
    totals, reach = rows.copy(), 1
    while reach < len(rows):
        totals[reach:] = totals[reach:] + totals[:-reach]
        reach *= 2
    return totals
