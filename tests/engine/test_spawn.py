"""Stored games depend on these answers. If one changes, the code is wrong, not the test."""

from collections import Counter
from hashlib import blake2b
from itertools import cycle

import pytest

from game import Direction, Game, Spawn
from game.engine.spawn import deal


def test_known_tiles():
    tiles = [deal(bytes(16), Spawn.EVEN, "demo", n)[1] for n in (0, 1, 2, 15, 16, 499_999)]
    assert tiles == [(11, 2), (15, 4), (7, 2), (12, 2), (6, 4), (2, 4)]


@pytest.mark.parametrize(
    ("size", "spawn", "seed", "moves", "score", "top_row"),
    [
        (4, "even", "demo", 104, 1192, [2, 4, 2, 8]),
        (3, "classic", "", 31, 180, [2, 8, 2]),
        (5, "classic", "种子 🎲", 351, 3964, [2, 8, 16, 4, 2]),
    ],
)
def test_known_games(size, spawn, seed, moves, score, top_row):
    game, keys = Game.new(size=size, spawn=spawn, seed=seed), cycle(Direction)
    while not game.over:
        game, _ = game.move(next(keys))
    assert (game.moves, game.score, game.board.rows[0]) == (moves, score, top_row)


def test_method_is_the_documented_one():
    powers, empty = bytes([1, 0, 0, 2, 0, 3, 0, 0, 1]), [1, 2, 4, 6, 7]
    key = blake2b(b"demo", digest_size=32).digest()
    for n in range(100):
        digest = blake2b((n // 16).to_bytes(8), key=key).digest()
        draw = int.from_bytes(digest[n % 16 * 4 :][:4])
        tile = (empty[draw // 10 % 5], 4 if draw % 10 < 1 else 2)
        assert deal(powers, Spawn.CLASSIC, "demo", n)[1] == tile


@pytest.mark.parametrize(("rule", "fours"), [(Spawn.EVEN, 0.5), (Spawn.CLASSIC, 0.1)])
def test_cells_are_uniform_and_values_follow_the_rule(rule, fours):
    tiles = Counter(deal(bytes([0, 1, 0] * 3), rule, "fair", n)[1] for n in range(60_000))
    for cell in (0, 2, 3, 5, 6, 8):
        assert tiles[cell, 4] == pytest.approx(10_000 * fours, rel=0.1)
        assert tiles[cell, 2] == pytest.approx(10_000 * (1 - fours), rel=0.05)
