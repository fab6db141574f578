"""Model players: fallible programs that stand in for people when advice is measured.

No person has been measured.
"""

import numpy as np

from game.coach import pupils
from game.coach.compiled import (
    Array,
    Tables,
    compiled,
    empty_cells,
    slide,
    survival,
    with_new_tile,
)

MASHER, CAUTIOUS, PLANNER, SNAKE, TIDY, LOOKING_AHEAD = range(6)

#: Each player, with the part that it had in making the coach.
PLAYERS = {
    MASHER: "Masher (held out)",
    TIDY: "Tidy (trained on)",
    CAUTIOUS: "Cautious (tuned on)",
    SNAKE: "Snake (tuned on)",
    LOOKING_AHEAD: "Looking ahead (trained on)",
    PLANNER: "Planner (held out)",
}
#: How often each of the first four moves at random.
_SLIPS = (0.0, 0.02, 0.0, 0.01)

#: The order in which a snake player wants its tiles, from the largest.
_SNAKE = np.array([0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12])


@compiled
def _snake(board: int) -> float:
    total = 0.0
    for place in range(16):
        power = board >> 4 * _SNAKE[place] & 15
        if power:
            total += (1 << power) * 0.6**place
    return total


@compiled
def _smoothness(board: int) -> float:
    """Likes room, and neighbours of similar size."""
    total = 6.0 * empty_cells(board)
    for cell in range(16):
        power = board >> 4 * cell & 15
        for step, inside in ((1, cell % 4 < 3), (4, cell < 12)):
            other = board >> 4 * (cell + step) & 15 if inside else 0
            if power and other:
                total -= abs(power - other)
    return total


@compiled
def _after_best_reply(tables: Tables, board: int) -> float:
    """The snake and smoothness that the next move can reach, over four imagined new tiles."""
    total = 0.0
    for fours in (0, 10, 0, 10):
        imagined, best = with_new_tile(board, fours), -1000.0
        for direction in range(4):
            after, _ = slide(tables.slid, tables.gains, imagined, direction)
            if after != imagined:
                best = max(best, _snake(after) + _smoothness(after))
        total += best
    return total


@compiled
def pick(tables: Tables, lines: Array, player: int, board: int) -> int:
    """A model player's direction, or -1 if none moves."""
    if player == TIDY:
        return pupils.pick(tables, lines, board, pupils.TIDY, 0.03)
    if player == LOOKING_AHEAD:
        return pupils.pick(tables, lines, board, pupils.LOOKING_AHEAD, 0.005)
    slipping = np.random.random() < _SLIPS[player]
    chosen, best = -1, -np.inf
    for direction in range(4):
        after, _ = slide(tables.slid, tables.gains, board, direction)
        if after == board:
            continue
        worth = np.random.random()
        if slipping:
            pass
        elif player == MASHER:  # left or up without looking; right if it must, and down at last
            worth += (2, 1, 2, 0)[direction]
        elif player == SNAKE:
            worth += _snake(after) + 2 * _smoothness(after)
        elif player == CAUTIOUS:
            worth += _smoothness(after) + 10 * survival(tables.slid, tables.gains, after, 5)
            worth += (4, 0, 4, -8)[direction]
        else:
            worth += _after_best_reply(tables, after)
        if worth > best:
            chosen, best = direction, worth
    return chosen


@compiled
def whole_game(tables: Tables, lines: Array, player: int, seed: int) -> list[tuple[int, int, int]]:
    """The board, the score and the direction at each move."""
    np.random.seed(seed)
    board, score, moves = with_new_tile(with_new_tile(0, 5), 5), 0, []
    direction = pick(tables, lines, player, board)
    while direction >= 0:
        moves.append((board, score, direction))
        after, gained = slide(tables.slid, tables.gains, board, direction)
        board, score = with_new_tile(after, 5), score + gained
        direction = pick(tables, lines, player, board)
    return moves


@compiled
def played_out(
    tables: Tables, lines: Array, player: int, start: int, first: int, times: int, seed: int
) -> float:
    """The mean points still to come, if the player goes on after this first move."""
    np.random.seed(seed)
    points = 0
    for _ in range(times):
        board, direction = start, first
        while direction >= 0:
            after, gained = slide(tables.slid, tables.gains, board, direction)
            board, points = with_new_tile(after, 5), points + gained
            direction = pick(tables, lines, player, board)
    return points / times
