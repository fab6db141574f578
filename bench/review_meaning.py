"""Whether reviews tell good play from bad, and find a blunder planted in a good game."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from game import Direction, Game
from harness import players

GAMES = 10
PLANTED = 100
MOVES = 1500

STRATEGIES: dict[str, players.Strategy] = {
    "coach as served": players.as_served,
    "coach at 1 ply": partial(players.at_depth, depth=1),
    "into a corner": players.into_corner,
    "random": players.at_random,
}


def accuracy(name: str, number: int) -> float:
    game = players.play(Game.new(seed=f"meaning {number}"), STRATEGIES[name], MOVES)
    return players.review_of(game).accuracy or 0


def good(game: Game) -> Direction:
    """Every tenth move is hasty, so that the blunder has rivals."""
    return players.compiled_two_ply(game) if game.moves % 10 else players.at_depth(game, 1)


def flagged(number: int) -> bool:
    game = players.play(
        Game.new(seed=f"planted {number}"), good, random.Random(number).randrange(200, 1000)
    )
    while not game.over:
        blunder = players.upsetting_move(game)
        if blunder and blunder != players.compiled_two_ply(game):
            game, _ = game.move(blunder)
            costliest = players.review_of(players.play(game, good, MOVES)).mistakes[:3]
            return game.moves in [mistake.move for mistake in costliest]
        game, _ = game.move(good(game))
    return False


def main() -> None:
    with ProcessPoolExecutor(2) as pool:
        for name in STRATEGIES:
            found = list(pool.map(accuracy, [name] * GAMES, range(GAMES)))
            print(f"{name}: accuracy {mean(found):.0f} ({min(found)} to {max(found)})", flush=True)
        hits = sum(pool.map(flagged, range(PLANTED)))
        print(f"blunder among the three costliest: {hits} of {PLANTED}")


if __name__ == "__main__":
    main()
