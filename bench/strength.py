"""How well the coach plays, on seeds that training and tuning never used, on two cores.

Give the parts to run: two-ply, served, sizes. Intervals are 95%: Wilson's for shares.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import mean

from game import Game, Spawn
from game.arena.results import margin
from game.coach.advice import DEEPEST
from game.engine.rules import FOURS_IN_TEN
from harness import compiled_players, compiled_search, players

TWO_PLY_GAMES = 1000
SERVED_GAMES = 100
SIZE_GAMES = 10
#: Games on larger boards are cut off here, so what counts there is how many last.
SIZE_MOVES = {3: 10**9, 5: 3000, 6: 5000}


def share(hits: int, games: int) -> str:
    middle = (hits + 1.92) / (games + 3.84)
    half = 1.96 * sqrt(hits * (games - hits) / games + 0.96) / (games + 3.84)
    return f"{hits / games:.1%} ({max(0, middle - half):.1%} to {middle + half:.1%})"


def average(scores: Sequence[int]) -> str:
    return f"{mean(scores):,.0f} ± {margin(scores):,.0f}"


def report(title: str, results: Sequence[tuple[int, int]]) -> None:
    print(f"{title}, {len(results):,} games: mean {average([score for score, _ in results])}")
    for tile in (2048, 4096, 8192, 16384):
        print(
            f"  {tile}: {share(sum(top >= tile for _, top in results), len(results))}", flush=True
        )


def two_ply(number: int, spawn: Spawn) -> tuple[int, int]:
    return compiled_search.play(
        *compiled_players.compiled_network(), 2 * number + 1, FOURS_IN_TEN[spawn], 2
    )


def served(number: int) -> tuple[int, int]:
    fours = FOURS_IN_TEN[Spawn.EVEN]
    return compiled_search.play(
        *compiled_players.compiled_network(), 2 * number + 1, fours, DEEPEST
    )


def other_size(size: int, strategy: players.Strategy, number: int) -> Game:
    return players.play(Game.new(size=size, seed=f"strength {number}"), strategy, SIZE_MOVES[size])


def main(parts: Sequence[str]) -> None:
    with ProcessPoolExecutor(2) as pool:
        if "two-ply" in parts:
            for spawn in Spawn:
                games = pool.map(two_ply, range(TWO_PLY_GAMES), [spawn] * TWO_PLY_GAMES)
                report(f"2 ply, {spawn}", list(games))
        if "served" in parts:
            report("as served, even", list(pool.map(served, range(SERVED_GAMES))))
        for size in SIZE_MOVES if "sizes" in parts else ():
            for strategy in (players.at_random, players.into_corner, players.as_served):
                jobs = [pool.submit(other_size, size, strategy, n) for n in range(SIZE_GAMES)]
                ends = [job.result() for job in jobs]
                score, alive = average([end.score for end in ends]), sum(not e.over for e in ends)
                print(f"{size}x{size}, {strategy.__name__}: {score}, {alive} cut off", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ("two-ply", "served", "sizes"))
