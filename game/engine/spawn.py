"""Where new tiles come from.

A stored game is replayed by the method that it was dealt with, so a method can never change:
a different one gets the next number in METHODS. docs/architecture.md gives method 1 in words.
"""

from functools import lru_cache
from hashlib import blake2b
from struct import unpack

from game.engine.rules import FOURS_IN_TEN, Spawn

#: The method that deals new games.
VERSION = 1


@lru_cache(maxsize=256)
def _draws(seed: str, block: int) -> tuple[int, ...]:
    """Sixteen 32-bit numbers: one hash serves sixteen tiles."""
    key = blake2b(seed.encode(), digest_size=32).digest()
    return unpack(">16I", blake2b(block.to_bytes(8, "big"), key=key).digest())


def add_tile(powers: bytes, rule: Spawn, seed: str, number: int) -> tuple[bytes, tuple[int, int]]:
    """A board's powers with a seed's tile `number` added, and that tile as (cell, value)."""
    draw = _draws(seed, number // 16)[number % 16]
    # Splitting off the empty cells up to the chosen one leaves the cells that follow it.
    following = powers.split(b"\0", draw // 10 % powers.count(0) + 1)[-1]
    cell = len(powers) - len(following) - 1
    if draw % 10 < FOURS_IN_TEN[rule]:
        return powers[:cell] + b"\2" + following, (cell, 4)
    return powers[:cell] + b"\1" + following, (cell, 2)


METHODS = {1: add_tile}
