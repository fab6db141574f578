"""How the main network learns: by playing against chance, and correcting its own estimates."""

import numpy as np

from game.coach.compiled import (
    Array,
    Tables,
    compiled,
    largest_corner,
    slide,
    survival,
    value_of,
    with_new_tile,
)

#: How far back along a game each outcome is credited.
_LAMBDA = 0.5
_RETRIES = 4
_SHORTEST_RETRY = 200
_LONGEST_GAME = 20_000


@compiled
def correct(weights: Array, errors: Array, picked: Array, error: float) -> None:
    """Move the weights that a board picked toward its target, each at a rate of its own."""
    share = np.float32(error / len(picked))
    for index in picked:
        summed, absolute = errors[index, 0], errors[index, 1]
        weights[index] += share * abs(summed) / absolute if absolute else share
        errors[index, 0] = summed + share
        errors[index, 1] = absolute + abs(share)


@compiled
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
            board = with_new_tile(boards[first - 1], 5)
        else:
            board, first, left = with_new_tile(with_new_tile(0, 5), 5), 0, _RETRIES
            # Some games open at random, so that the untidy boards of people are seen too.
            careless = np.random.randint(150) if games % 4 == 0 else 0
            games += 1
        length = first
        while length < _LONGEST_GAME:
            best = -np.inf
            for direction in range(4):
                after, gained = slide(slid, gains, board, direction)
                if after != board:
                    if length < careless:
                        worth = np.random.random()
                    else:
                        alive = survival(slid, gains, after, 5) / 10
                        worth = gained + alive * value_of(parts, weights, after, picked)
                        if pull:
                            worth += pull * largest_corner(after)
                    if worth > best:
                        best, boards[length], rewards[length] = worth, after, gained
            if best == -np.inf:
                break
            board = with_new_tile(boards[length], 5)
            points += 0 if first else rewards[length]
            length += 1
        target = 0.0
        for step in range(length - 1, max(careless - 2, first - 2, -1), -1):
            value = value_of(parts, weights, boards[step], picked)
            alive = survival(slid, gains, boards[step], 5) / 10
            if step == length - 1:  # it met a fatal tile, which the weights do not speak for
                target = rewards[step] + alive * value
                continue
            error = target - value
            correct(weights, errors, picked, error)
            target = rewards[step] + alive * (value + _LAMBDA * error)
        moves -= length - first
    return points / games
