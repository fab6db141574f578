"""Pupils: fallible players, whose play the teaching networks learn the value of.

The main network values a board by what it would score there itself, which says little about what
a person would. A pupil's network values it by what that pupil would score. Each pupil plays in
more than one style, so that its network does not fit the quirks of one.
"""

from functools import cache

import numpy as np

from game.coach import tidiness
from game.coach.compiled import (
    Array,
    Tables,
    compiled,
    empty_cells,
    largest_corner,
    slide,
    survival,
    top_power,
    transposed,
    value_of,
    with_new_tile,
)
from game.coach.self_play import correct

#: Ways to pick a move.
GREEDY, GRADIENT, TIDY, LOOKING_AHEAD = range(4)

#: For each pupil, its styles: a way to pick a move, and how often it moves at random instead.
STYLES = [
    np.array([(GREEDY, 0.0), (GRADIENT, 0.0), (TIDY, 0.15)]),
    np.array([(TIDY, 0.0), (LOOKING_AHEAD, 0.1), (LOOKING_AHEAD, 0.03)]),
    np.array([(LOOKING_AHEAD, 0.0)]),
]

_LAMBDA = 0.6
#: How often training tries a move that the pupil would not have made, to learn its value too.
_EXPLORING = 0.02
_LONGEST_GAME = 10_000


@cache
def line_values() -> Array:
    """The rule of thumb of tidiness.py, for every row of four cells."""
    rows = (bytes(row >> shift & 15 for shift in range(0, 16, 4)) for row in range(65536))
    return np.array([tidiness.line_value(row) for row in rows], np.float64)


@compiled
def _tidiness(lines: Array, board: int) -> float:
    columns, total = transposed(board), 0.0
    for shift in range(0, 64, 16):
        total += lines[board >> shift & 0xFFFF] + lines[columns >> shift & 0xFFFF]
    return total


@compiled
def _gradient(board: int) -> float:
    """Likes large tiles near the first cell."""
    total = 0.0
    for cell in range(16):
        power = board >> 4 * cell & 15
        if power:
            total += (1 << power) * (12 - 3 * (cell // 4) - cell % 4) ** 2
    return total


@compiled
def _tidiness_ahead(tables: Tables, lines: Array, board: int) -> float:
    """After one imagined new tile of each value, and the tidiest reply to it."""
    total = 0.0
    for fours in (0, 10):
        imagined, best = with_new_tile(board, fours), -1e5
        for direction in range(4):
            after, _ = slide(tables.slid, tables.gains, imagined, direction)
            if after != imagined:
                best = max(best, _tidiness(lines, after))
        total += best
    return total


@compiled
def pick(tables: Tables, lines: Array, board: int, way: int, slips: float) -> int:
    """A pupil's direction, or -1 if none moves."""
    slipping = np.random.random() < slips
    chosen, best = -1, -np.inf
    for direction in range(4):
        after, gained = slide(tables.slid, tables.gains, board, direction)
        if after == board:
            continue
        worth = np.random.random()
        if slipping:
            pass
        elif way == GREEDY:
            worth += gained + 1e4 * (largest_corner(after) == 1 << top_power(after))
        elif way == GRADIENT:
            worth += _gradient(after) + 100 * empty_cells(after)
        elif way == TIDY:
            worth += _tidiness(lines, after)
        else:
            worth += _tidiness(lines, after) + _tidiness_ahead(tables, lines, after)
        if worth > best:
            chosen, best = direction, worth
    return chosen


@compiled
def learn(
    tables: Tables,
    lines: Array,
    styles: Array,
    weights: Array,
    errors: Array,
    seed: int,
    moves: int,
) -> float:
    """Watch a pupil for about so many moves, and learn what its boards are worth.

    As in self_play.py this is TD(lambda) on the boards after each slide, but the network has no
    say in the moves. Gives the mean score.
    """
    np.random.seed(seed)
    parts, slid, gains = tables
    picked = np.empty(parts.shape[2], np.uint32)
    # For each move: the board after it, and the board and points of the pupil's own choice.
    reached, chosen, rewards = np.empty((3, _LONGEST_GAME), np.int64)
    games = points = 0
    while moves > 0:
        way, slips = styles[games % len(styles)]
        board, length = with_new_tile(with_new_tile(0, 5), 5), 0
        while length < _LONGEST_GAME:
            direction = pick(tables, lines, board, int(way), slips)
            if direction < 0:
                break
            chosen[length], rewards[length] = slide(slid, gains, board, direction)
            if np.random.random() < _EXPLORING:
                direction = pick(tables, lines, board, int(way), 1.0)
            reached[length], gained = slide(slid, gains, board, direction)
            board, length, points = with_new_tile(reached[length], 5), length + 1, points + gained
        target = 0.0
        for step in range(length - 1, -1, -1):
            value = value_of(parts, weights, reached[step], picked)
            if step < length - 1:  # the last met a fatal tile, which the weights do not speak for
                correct(weights, errors, picked, target - value)
                value += _LAMBDA * (target - value)
            if chosen[step] != reached[step]:  # what followed was not the pupil's doing
                value = value_of(parts, weights, chosen[step], picked)
            target = rewards[step] + value * survival(slid, gains, chosen[step], 5) / 10
        games, moves = games + 1, moves - length
    return points / games
