"""Where new tiles come from.

A move has the tile that the seed deals, unless it brings its own. Stored games are replayed from
their seeds, so the way of dealing can never change. docs/architecture.md gives it in words.
"""

from functools import lru_cache
from hashlib import blake2b
from struct import Struct

from game.engine.errors import IllegalMove
from game.engine.rules import FOURS_IN_TEN, Spawn

#: A new tile's cell and value.
Tile = tuple[int, int]

_SIXTEEN_NUMBERS = Struct(">16I")


@lru_cache(maxsize=256)
def _draws(seed: str, block: int) -> tuple[int, ...]:
    """Sixteen 32-bit numbers: one hash serves sixteen tiles."""
    key = blake2b(seed.encode(), digest_size=32).digest()
    return _SIXTEEN_NUMBERS.unpack(blake2b(block.to_bytes(8, "big"), key=key).digest())


def deal(powers: bytes, rule: Spawn, seed: str, number: int) -> tuple[bytes, Tile]:
    """A board's powers with a seed's tile `number` added, and that tile."""
    draw = _draws(seed, number // 16)[number % 16]
    # Splitting off the empty cells up to the chosen one leaves the cells that follow it.
    following = powers.split(b"\0", draw // 10 % powers.count(0) + 1)[-1]
    cell = len(powers) - len(following) - 1
    if draw % 10 < FOURS_IN_TEN[rule]:
        return powers[:cell] + b"\2" + following, (cell, 4)
    return powers[:cell] + b"\1" + following, (cell, 2)


def place(powers: bytes, tile: Tile) -> bytes:
    """A board's powers with a given tile added, if the rules could have dealt it."""
    cell, value = tile
    if value not in (2, 4):
        raise IllegalMove(f"a new tile is 2 or 4, not {value}")
    if not 0 <= cell < len(powers) or powers[cell]:
        raise IllegalMove(f"a new tile needs an empty cell, and {cell} is none")
    return powers[:cell] + bytes([value // 2]) + powers[cell + 1 :]


def pack(tile: Tile) -> int:
    """One byte, never 0: twice the cell, plus 1 for a 2 or 2 for a 4."""
    cell, value = tile
    return 2 * cell + value // 2


def unpack(byte: int) -> Tile:
    cell, is_four = divmod(byte - 1, 2)
    return cell, 4 if is_four else 2
