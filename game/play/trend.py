"""Whether a measure has really moved between two runs of games, or only by luck."""

import math
from collections.abc import Sequence
from enum import StrEnum
from statistics import NormalDist, fmean, variance
from typing import TypeVar

#: Games on each side of a comparison.
FEWEST_COMPARED = 3

Game = TypeVar("Game")


class Trend(StrEnum):
    UP = "up"
    DOWN = "down"
    UNCLEAR = "unclear"


def lately_and_before(
    newest_first: Sequence[Game], most: int
) -> tuple[Sequence[Game], Sequence[Game]]:
    """Two runs of one length. While there are too few games to compare, all are in the first."""
    count = min(len(newest_first) // 2, most)
    if count < FEWEST_COMPARED:
        return newest_first, []
    return newest_first[:count], newest_first[count : 2 * count]


def trend(
    before: Sequence[float], lately: Sequence[float], false_claims: float = 0.05, least: float = 0
) -> Trend | None:
    """Student's t-test, which errs for this share of unchanging players.

    A change of less than `least` is no news, however steady the player is.
    """
    if not before:
        return None
    change = fmean(lately) - fmean(before)
    error = math.sqrt((variance(before) + variance(lately)) / len(lately))
    if abs(change) <= max(least, _critical_t(false_claims, 2 * len(lately) - 2) * error):
        return Trend.UNCLEAR
    return Trend.UP if change > 0 else Trend.DOWN


def _critical_t(two_sided: float, degrees: int) -> float:
    """From the standard library's normal distribution, by the Cornish-Fisher expansion.

    >>> round(_critical_t(0.05, 4), 2), round(_critical_t(0.05, 38), 2)
    (2.77, 2.02)
    """
    z = NormalDist().inv_cdf(1 - two_sided / 2)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(degrees**power) for power, term in enumerate(terms, 1))
