"""A bot that teaches itself 2048, by temporal-difference (TD) learning.

    python examples/learning.py            # trains, and writes learning.npy beside this file
    twenty48 arena examples/learning.py    # plays with what it learned

It learns one thing: the value of an afterstate, which is a board after a slide and before the new
tile. The value is the points still to come. With that, playing is easy: take the slide whose gain
plus value is highest.

There are too many boards to keep a value for each. So an n-tuple network looks at a few groups of
cells, keeps a weight for each way to fill a group, and adds up the weights that a board selects.

Nobody knows the true values, but a guess made one move later is a little better, as it has seen
one more real tile and reward. So after each move, the last afterstate's value is nudged toward
what the best slide now promises. A lost game promises 0, and that fact spreads backward.

Things to try: other groups, another rate, or these values as the `worth` of expectimax.py.
"""

from functools import cache
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

from game import Board, Direction

STEPS, BOARDS, RATE = 90_000, 256, 0.7
FILE = Path(__file__).with_suffix(".npy")
# Cells are numbered row by row. A group's table of weights also serves it turned and mirrored.
GROUPS = [[0, 1, 2, 3, 4], [4, 5, 6, 7, 8], [0, 1, 2, 4, 5], [4, 5, 6, 8, 9]]
TURNS = [np.rot90(np.arange(16).reshape(4, 4), turn) for turn in range(4)]
CELLS = np.concatenate([grid.ravel()[GROUPS] for turn in TURNS for grid in (turn, turn.T)])
TABLES = np.tile(np.arange(len(GROUPS), dtype=np.int32), 8)


def features(boards: NDArray[np.uint8]) -> NDArray[np.int32]:
    """The weights that each board selects: a table's number, then its cells, in base 16."""
    powers = np.minimum(boards.reshape(-1, 16).T, 15).astype(np.int32, order="C")
    index = TABLES[:, None]
    for cells in CELLS.T:
        index = 16 * index + powers[cells]
    return index


def train(steps: int) -> NDArray[np.float32]:
    weights = np.zeros(len(GROUPS) * 16 ** len(GROUPS[0]), np.float32)
    envs = gymnasium.make_vec("game.gym:Twenty48-v1", BOARDS)
    _, info = envs.reset(seed=1)
    last = features(info["afterstates"][:, 0])
    scores: list[int] = []
    for step in range(1, steps + 1):
        # Play: the slide that promises most, in points now and to come.
        selected = features(info["afterstates"]).reshape(-1, BOARDS, 4)
        values = weights.take(selected).sum(axis=0)
        promises = np.where(info["action_mask"], info["gains"] + values, -np.inf)
        actions = promises.argmax(axis=1)

        # Learn: nudge the last afterstate toward the best promise. A new game has no last one.
        target = np.where(info["action_mask"].any(axis=1), promises.max(axis=1), 0)
        error = (target - weights.take(last).sum(axis=0)) * info["moved"]
        weights[last] += RATE * (1 - step / steps) * error / len(CELLS)

        last = selected[:, np.arange(BOARDS), actions]
        _, _, over, _, info = envs.step(actions)
        scores.extend(info["score"][over])
        if step % 9_000 == 0:
            print(f"{step / steps:.0%}: mean score {np.mean(scores[-1000:]):,.0f}")
    return weights


@cache
def learned() -> NDArray[np.float32]:
    if not FILE.exists():
        raise FileNotFoundError(f"train first: python {__file__}")
    return np.asarray(np.load(FILE))


def choose(board: Board) -> Direction:
    if board.size != 4:
        raise ValueError("GROUPS are cells of a 4x4 board")
    promises = {}
    for direction, slide in board.options().items():
        afterstate = np.frombuffer(slide.board.powers, np.uint8)
        promises[direction] = slide.gained + learned()[features(afterstate)].sum()
    return max(promises, key=promises.__getitem__)


if __name__ == "__main__":
    np.save(FILE, train(STEPS))
