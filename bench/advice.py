"""What the mistakes in a review are really worth to the model player who made them.

Each of a game's three costliest moves is played out both ways, many times, by that player. The same
games are also reviewed by the first release, which is taken from git. Intervals are 95%.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from statistics import mean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench import model_players
from game import Board, Direction, Position, Rules, Spawn
from game.coach import compiled, pupils, reasons
from game.coach.features import PUPIL_TUPLES
from game.coach.habits import steps_from_corner
from game.coach.review import Review
from harness import compiled_search
from harness.server import ROOT

FIRST_RELEASE = "3e9f78f"
GAMES = 80
PLAY_OUTS = 60
#: Tuning used the seeds below this, and training even ones.
FIRST_SEED = 2_000_001

_WAYS = list(Direction)

#: The board's powers, the score before the move, and its direction.
Move = tuple[list[int], int, Direction]

_REVIEW_AS_RELEASED = """
import json, sys
from game import Board, Direction, Spawn
from game.coach.review import Review
for moves in json.load(sys.stdin):
    review = Review(len(moves))
    for powers, score, way in moves:
        review.add(Board(bytes(powers)), score, Spawn.EVEN, Direction(way))
    print(json.dumps([[m.move, m.board, m.played, m.better, m.cost] for m in review.mistakes]))
"""


class Listed(NamedTuple):
    move: int
    rows: list[list[int]]
    played: Direction
    better: Direction
    cost: int


@cache
def _tables() -> tuple[compiled.Tables, compiled.Array]:
    return compiled.make_tables(PUPIL_TUPLES), pupils.line_values()


def game_of(player: int, seed: int) -> list[Move]:
    return [
        ([board >> shift & 15 for shift in range(0, 64, 4)], score, _WAYS[way])
        for board, score, way in model_players.whole_game(*_tables(), player, seed)
    ]


def review_now(moves: list[Move]) -> list[Listed]:
    powers, score, _ = moves[-1]
    end = Position(Rules(), "", Board(bytes(powers)), score, len(moves))
    review = Review.of_game_ending_in(end)
    for powers, score, way in moves:
        review.add(Board(bytes(powers)), score, Spawn.EVEN, way)
    while not review.done:
        review.examine_suspect(Spawn.EVEN)
    return [Listed(m.move, m.board, m.played, m.better, m.cost) for m in review.mistakes]


def reviews_as_released(games: list[list[Move]]) -> list[list[Listed]]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "game"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        lines = subprocess.check_output(
            [sys.executable, "-c", _REVIEW_AS_RELEASED],
            input=json.dumps(games).encode(),
            cwd=folder,
            env=os.environ | {"PYTHONPATH": folder},
        )
    return [[Listed(*one) for one in json.loads(line)] for line in lines.splitlines()]


def real_gain(player: int, mistake: Listed) -> float:
    board = compiled_search.as_bits(Board.from_rows(mistake.rows).powers)
    better, played = (
        model_players.played_out(
            *_tables(), player, board, _WAYS.index(way), PLAY_OUTS, board & 0xFFFFFFF | 1
        )
        for way in (mistake.better, mistake.played)
    )
    return better - played


def leaves_corner(mistake: Listed) -> bool:
    board = Board.from_rows(mistake.rows)
    slide = board.slide(mistake.better)
    return bool(slide and not steps_from_corner(board) and steps_from_corner(slide.board))


def has_reason(mistake: Listed) -> bool:
    board = Board.from_rows(mistake.rows)
    return reasons.compare(board, Spawn.EVEN, mistake.better, [mistake.played]).kind != "general"


def summary(player: int, games: Sequence[list[Move]], reviews: list[list[Listed]]) -> str:
    """Where a game has fewer than three listed mistakes, the missing ones gain nothing."""
    gains = [sum(real_gain(player, one) for one in listed[:3]) / 3 for listed in reviews]
    costliest = [one for listed in reviews for one in listed[:3]]
    claimed = sum(one.cost for one in costliest) / 3 / len(reviews)
    looks_back = mean(
        any(one.move <= len(moves) - 10 for one in listed)
        for moves, listed in zip(games, reviews, strict=True)
    )
    return (
        f"real gain {mean(gains):,.0f} ± {1.96 * stdev(gains) / sqrt(len(gains)):,.0f}, "
        f"claimed/real {claimed / mean(gains):.1f}, "
        f"leaves the corner {mean(map(leaves_corner, costliest)):.0%}, "
        f"specific reason {mean(has_reason(one) for listed in reviews for one in listed):.0%}, "
        f"listed {mean(map(len, reviews)):.1f}, "
        f"one before the last ten moves {looks_back:.0%}"
    )


def measure(player: int) -> str:
    games = list(map(partial(game_of, player), range(FIRST_SEED, FIRST_SEED + 2 * GAMES, 2)))
    return (
        f"{model_players.PLAYERS[player]}, mean score {mean(game[-1][1] for game in games):,.0f}\n"
        f"  {FIRST_RELEASE}: {summary(player, games, reviews_as_released(games))}\n"
        f"  now:     {summary(player, games, [review_now(game) for game in games])}"
    )


def main() -> None:
    with ProcessPoolExecutor(2) as pool:
        for report in pool.map(measure, reversed(model_players.PLAYERS)):
            print(report, flush=True)


if __name__ == "__main__":
    main()
