"""The coach's search as compiled code, for long games. Needs numba."""

import random
from functools import cache

from game import Direction, Game, Spawn
from game.coach import compiled, model
from game.engine.rules import FOURS_IN_TEN
from harness import compiled_search


@cache
def compiled_network() -> tuple[compiled.Tables, compiled.Array]:
    return compiled.make_tables(model.shipped().tuples), compiled_search.in_points(model.shipped())


def compiled_two_ply(game: Game) -> Direction:
    return compiled_choice(game, deepest=2)


def compiled_choice(game: Game, deepest: int) -> Direction:
    board, fours = compiled_search.as_bits(game.board.powers), FOURS_IN_TEN[game.rules.spawn]
    return list(Direction)[compiled_search.choose(*compiled_network(), board, fours, deepest)]


def slipping_game(seed: str, spawn: Spawn, slips: float) -> Game:
    """A whole game at two plies, but for this share of moves, which are made at random."""
    chance, game = random.Random(seed), Game.new(seed=seed, spawn=spawn)
    while ways := game.board.directions:
        way = chance.choice(ways) if chance.random() < slips else compiled_two_ply(game)
        game, _ = game.move(way)
    return game
