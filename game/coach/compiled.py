"""Self-play compiled by Numba, for training and for measuring. The server never imports this.

A board is 64 bits, four for each cell. Slides come from a table that the engine fills.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from game import Direction
from game.coach.features import Tuples, index_parts
from game.engine.slide import slide_powers

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

#: How far back along a game each outcome is credited.
_LAMBDA = 0.5
_RETRIES = 4
_SHORTEST_RETRY = 200
_LONGEST_GAME = 20_000


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


class Tables(NamedTuple):
    parts: Array  #: features.index_parts
    slid: Array  #: [toward the first cell or the last, line] -> the line after the slide
    gains: Array


def make_tables(tuples: Tuples) -> Tables:
    slid, gains = np.zeros((2, 65536), np.uint16), np.zeros((2, 65536), np.int32)
    for line in range(65536):
        powers = bytes(line >> shift & 15 for shift in range(0, 16, 4)) + bytes(12)
        for side, direction in enumerate((Direction.LEFT, Direction.RIGHT)):
            after, _, _, gains[side, line] = slide_powers(powers, direction) or (powers, 0, 0, 0)
            slid[side, line] = sum(min(after[n], 15) << 4 * n for n in range(4))
    return Tables(np.array(index_parts(tuples), np.uint32), slid, gains)


@_compiled
def _transposed(board: int) -> int:
    swap = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= swap | swap << 12
    swap = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ (swap | swap << 24)


@_compiled
def _slide(slid: Array, gains: Array, board: int, direction: int) -> tuple[int, int]:
    """Directions are numbered in the order of the engine's Direction."""
    lines = _transposed(board) if direction >= 2 else board
    after = gained = 0
    for shift in range(0, 64, 16):
        line = lines >> shift & 0xFFFF
        after |= np.int64(slid[direction & 1, line]) << shift  # type: ignore[assignment]
        gained += gains[direction & 1, line]
    return _transposed(after) if direction >= 2 else after, gained


@_compiled
def _value(parts: Array, weights: Array, board: int, picked: Array) -> float:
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


@_compiled
def _survival(slid: Array, gains: Array, board: int, fours: int) -> int:
    """The chance in ten that the next tile leaves a move, as in search.py."""
    empty = ~(board | board >> 1 | board >> 2 | board >> 3) & 0x1111111111111111
    if empty & (empty - 1):
        return 10
    chance = 0
    for spawned, odds in ((board | empty, 10 - fours), (board | empty << 1, fours)):
        if _slide(slid, gains, spawned, 0)[1] or _slide(slid, gains, spawned, 2)[1]:
            chance += odds
    return chance


@_compiled
def _largest_corner(board: int) -> int:
    return 1 << max(board & 15, board >> 12 & 15, board >> 48 & 15, board >> 60 & 15)


@_compiled
def _spawned(board: int, fours: int) -> int:
    while True:
        draw = np.random.randint(160)
        shift = (draw & 15) * 4
        if not board >> shift & 15:
            return int(board | (2 if draw >> 4 < fours else 1) << shift)


@_compiled
def learn(
    tables: Tables, weights: Array, errors: Array, seed: int, moves: int, pull: float
) -> float:
    """Play games under `even` for about so many moves, learning from each. Gives the mean score.

    This is TD(lambda) on the boards after each slide. Each weight sets its own rate by temporal
    coherence: its summed errors over its summed absolute errors, the two columns of `errors`.
    A lost game is taken up again from halfway, a few times, to practise late boards.
    `pull` makes play favour a large tile in a corner, by that share of its value.
    """
    np.random.seed(seed)
    parts, slid, gains = tables
    picked = np.empty(parts.shape[2], np.uint32)
    boards, rewards = np.empty(_LONGEST_GAME, np.int64), np.empty(_LONGEST_GAME, np.int64)
    games = points = first = length = left = careless = 0
    while moves > 0:
        if left and length - first > _SHORTEST_RETRY:
            first, left = (first + length) // 2, left - 1
            board = _spawned(boards[first - 1], 5)
        else:
            board, first, left = _spawned(_spawned(0, 5), 5), 0, _RETRIES
            # Some games open at random, so that the untidy boards of people are seen too.
            careless = np.random.randint(150) if games % 4 == 0 else 0
            games += 1
        length = first
        while length < _LONGEST_GAME:
            best = -np.inf
            for direction in range(4):
                after, gained = _slide(slid, gains, board, direction)
                if after != board:
                    if length < careless:
                        worth = np.random.random()
                    else:
                        alive = _survival(slid, gains, after, 5) / 10
                        worth = gained + alive * _value(parts, weights, after, picked)
                        if pull:
                            worth += pull * _largest_corner(after)
                    if worth > best:
                        best, boards[length], rewards[length] = worth, after, gained
            if best == -np.inf:
                break
            board = _spawned(boards[length], 5)
            points += 0 if first else rewards[length]
            length += 1
        target = 0.0
        for step in range(length - 1, max(careless - 2, first - 2, -1), -1):
            value = _value(parts, weights, boards[step], picked)
            alive = _survival(slid, gains, boards[step], 5) / 10
            if step == length - 1:  # it met a fatal tile, which the weights do not speak for
                target = rewards[step] + alive * value
                continue
            error = target - value
            share = np.float32(error / len(picked))
            for index in picked:
                summed, absolute = errors[index, 0], errors[index, 1]
                weights[index] += share * abs(summed) / absolute if absolute else share
                errors[index, 0] = summed + share
                errors[index, 1] = absolute + abs(share)
            target = rewards[step] + alive * (value + _LAMBDA * error)
        moves -= length - first
    return points / games


@_compiled
def choose(tables: Tables, weights: Array, board: int, fours: int) -> int:
    """The direction that search.py picks at 2 ply, or -1. `weights` are whole points."""
    parts, slid, gains = tables
    picked = np.empty(parts.shape[2], np.uint32)
    chosen, best = -1, -1.0
    for direction in range(4):
        after, gained = _slide(slid, gains, board, direction)
        if after == board:
            continue
        total, chances = 0.0, 0
        for shift in range(0, 64, 4):
            if after >> shift & 15:
                continue
            for power, chance in ((1, 10 - fours), (2, fours)):
                spawned, reply = after | power << shift, 0.0
                for second in range(4):
                    leaf, more = _slide(slid, gains, spawned, second)
                    if leaf != spawned:
                        value = max(_value(parts, weights, leaf, picked), 1.0)
                        reply = max(reply, more + value * _survival(slid, gains, leaf, fours) / 10)
                total += chance * reply
                chances += chance
        if gained + total / chances > best:
            chosen, best = direction, gained + total / chances
    return chosen


@_compiled
def play(tables: Tables, weights: Array, seed: int, fours: int) -> tuple[int, int]:
    """One game at 2 ply: its score and top tile."""
    np.random.seed(seed)
    board, score = _spawned(_spawned(0, fours), fours), 0
    while True:
        direction = choose(tables, weights, board, fours)
        if direction < 0:
            break
        board, gained = _slide(tables.slid, tables.gains, board, direction)
        board, score = _spawned(board, fours), score + gained
    top = 0
    for shift in range(0, 64, 4):
        top = max(top, board >> shift & 15)
    return score, 1 << top
