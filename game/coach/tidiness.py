"""A rule of thumb for boards that the network does not cover. Its values are not points."""

from functools import lru_cache
from itertools import pairwise
from math import isqrt

from game.coach.grid import spans

#: Keeps every board's value above that of a lost game.
_FLOOR = 10_000_000


def evaluate(powers: bytes) -> float:
    return _FLOOR + sum(line_value(powers[span]) for span in spans(isqrt(len(powers))))


@lru_cache(maxsize=8192)
def line_value(powers: bytes) -> int:
    """Likes room, equal neighbours, few large tiles, and tiles that rise toward one end."""
    bulk = [power**3 for power in powers]
    rises = sum(b - a for a, b in pairwise(bulk) if b > a)
    falls = rises + bulk[0] - bulk[-1]
    pairs = sum(a == b for a, b in pairwise(powers.replace(b"\0", b"")))
    return 40 * powers.count(0) + 50 * pairs - 8 * min(rises, falls) - 3 * sum(bulk)
