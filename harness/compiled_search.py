"""The coach's search, compiled, so that it can be measured over many games.

Tests check that it picks the same moves. `weights` are whole points.
"""

import numpy as np
from numba import typed, types

from game.coach.advice import BUDGET
from game.coach.compiled import (
    Array,
    Tables,
    compiled,
    empty_cells,
    slide,
    survival,
    top_power,
    value_of,
    with_new_tile,
)
from game.coach.downgrading import FAMILIAR_POWER
from game.coach.model import Model

#: A board after a slide and a depth -> its value.
Known = dict[tuple[int, int], float]
_KEY = types.UniTuple(types.int64, 2)  # type: ignore[no-untyped-call]


@compiled
def _downgraded(board: int, most: int) -> int:
    while top_power(board) > most:
        present = 0
        for shift in range(0, 64, 4):
            present |= 1 << (board >> shift & 15)
        missing = top_power(board)
        while missing and present >> missing & 1:
            missing -= 1
        if not missing:
            break
        for shift in range(0, 64, 4):
            if board >> shift & 15 > missing:
                board -= 1 << shift
    return board


@compiled
def _after_slide(
    tables: Tables, weights: Array, picked: Array, fours: int, known: Known, board: int, depth: int
) -> float:
    """`known` also counts the boards that have been evaluated, under the key (0, 0)."""
    if (board, depth) in known:
        return known[board, depth]
    parts, slid, gains = tables
    total = 0.0
    if depth == 1:
        known[0, 0] += 1
        value = max(value_of(parts, weights, board, picked), 1.0)
        total = value * survival(slid, gains, board, fours) / 10
    else:
        for shift in range(0, 64, 4):
            if board >> shift & 15:
                continue
            for power, chance in ((1, 10 - fours), (2, fours)):
                spawned, best = board | power << shift, 0.0
                for direction in range(4):
                    after, gained = slide(slid, gains, spawned, direction)
                    if after != spawned:
                        later = _after_slide(
                            tables, weights, picked, fours, known, after, depth - 1
                        )
                        best = max(best, gained + later)
                total += chance * best
        total /= 10 * empty_cells(board)
    known[board, depth] = total
    return total


@compiled
def choose(tables: Tables, weights: Array, board: int, fours: int, deepest: int) -> int:
    """The direction that `advise` picks if it may search no deeper than this, or -1."""
    views = _downgraded(board, FAMILIAR_POWER), _downgraded(board, FAMILIAR_POWER + 1)
    picked = np.empty(tables.parts.shape[2], np.uint32)
    known = typed.Dict.empty(_KEY, types.float64, 256)
    known[0, 0] = 0.0
    chosen = -1
    for depth in range(2, deepest + 1):
        best, possible = -1.0, 0
        for direction in range(4):
            if slide(tables.slid, tables.gains, board, direction)[0] == board:
                continue
            possible, value = possible + 1, 0.0
            for view in views:  # where the two are the same, the second is already known
                after, gained = slide(tables.slid, tables.gains, view, direction)
                value += gained + _after_slide(tables, weights, picked, fours, known, after, depth)
            if value > best:
                chosen, best = direction, value
        if possible < 2 or known[0, 0] * 3 * (empty_cells(board) + 2) > BUDGET:
            break
    return chosen


@compiled
def play(tables: Tables, weights: Array, seed: int, fours: int, deepest: int) -> tuple[int, int]:
    """One game: its score and top tile."""
    np.random.seed(seed)
    board, score = with_new_tile(with_new_tile(0, fours), fours), 0
    while True:
        direction = choose(tables, weights, board, fours, deepest)
        if direction < 0:
            return score, 1 << top_power(board)
        board, gained = slide(tables.slid, tables.gains, board, direction)
        board, score = with_new_tile(board, fours), score + gained


def as_bits(powers: bytes) -> int:
    """A board as the signed 64-bit number that compiled code takes."""
    bits = sum(power << 4 * cell for cell, power in enumerate(powers))
    return bits - (bits >> 63 << 64)


def in_points(model: Model) -> Array:
    """A model's weights as compiled play takes them."""
    return np.frombuffer(model.weights, np.int16).astype(np.float32) * model.unit
