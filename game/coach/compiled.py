"""The game compiled by Numba, for training and for measuring. The server never imports this.

A board is 64 bits, four for each cell. Slides come from a table that the engine fills.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from game import Direction
from game.coach.features import LEVELS, Tuples, index_parts
from game.engine.slide import slide_powers

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


class Tables(NamedTuple):
    parts: Array  #: features.index_parts
    slid: Array  #: [toward the first cell or the last, line] -> the line after the slide
    gains: Array


def make_tables(tuples: Tuples, levels: int = LEVELS) -> Tables:
    return Tables(np.array(index_parts(tuples, levels), np.uint32), *_slide_tables())


@cache
def _slide_tables() -> tuple[Array, Array]:
    slid, gains = np.zeros((2, 65536), np.uint16), np.zeros((2, 65536), np.int32)
    for line in range(65536):
        powers = bytes(line >> shift & 15 for shift in range(0, 16, 4)) + bytes(12)
        for side, direction in enumerate((Direction.LEFT, Direction.RIGHT)):
            after, _, _, gains[side, line] = slide_powers(powers, direction) or (powers, 0, 0, 0)
            slid[side, line] = sum(min(after[n], 15) << 4 * n for n in range(4))
    return slid, gains


@compiled
def transposed(board: int) -> int:
    swap = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= swap | swap << 12
    swap = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ (swap | swap << 24)


@compiled
def slide(slid: Array, gains: Array, board: int, direction: int) -> tuple[int, int]:
    """Directions are numbered in the order of the engine's Direction."""
    lines = transposed(board) if direction >= 2 else board
    after = gained = 0
    for shift in range(0, 64, 16):
        line = lines >> shift & 0xFFFF
        after |= np.int64(slid[direction & 1, line]) << shift  # type: ignore[assignment]
        gained += gains[direction & 1, line]
    return transposed(after) if direction >= 2 else after, gained


@compiled
def value_of(parts: Array, weights: Array, board: int, picked: Array) -> float:
    """The sum of the board's weights, whose indices are left in `picked`."""
    a, b, c, d = board & 255, board >> 8 & 255, board >> 16 & 255, board >> 24 & 255
    e, f, g, h = board >> 32 & 255, board >> 40 & 255, board >> 48 & 255, board >> 56 & 255
    for n in range(len(picked)):
        upper = parts[0, a, n] + parts[1, b, n] + parts[2, c, n] + parts[3, d, n]
        picked[n] = upper + parts[4, e, n] + parts[5, f, n] + parts[6, g, n] + parts[7, h, n]
    total = 0.0
    for n in range(len(picked)):
        total += weights[picked[n]]
    return total


@compiled
def survival(slid: Array, gains: Array, board: int, fours: int) -> int:
    """The chance in ten that the next tile leaves a move, as in search.py."""
    empty = ~(board | board >> 1 | board >> 2 | board >> 3) & 0x1111111111111111
    if empty & (empty - 1):
        return 10
    chance = 0
    for spawned, odds in ((board | empty, 10 - fours), (board | empty << 1, fours)):
        if slide(slid, gains, spawned, 0)[1] or slide(slid, gains, spawned, 2)[1]:
            chance += odds
    return chance


@compiled
def largest_corner(board: int) -> int:
    return 1 << max(board & 15, board >> 12 & 15, board >> 48 & 15, board >> 60 & 15)


@compiled
def with_new_tile(board: int, fours: int) -> int:
    while True:
        draw = np.random.randint(160)
        shift = (draw & 15) * 4
        if not board >> shift & 15:
            return int(board | (2 if draw >> 4 < fours else 1) << shift)


@compiled
def top_power(board: int) -> int:
    top = 0
    for shift in range(0, 64, 4):
        top = max(top, board >> shift & 15)
    return top


@compiled
def empty_cells(board: int) -> int:
    count = 0
    for shift in range(0, 64, 4):
        count += board >> shift & 15 == 0
    return count
