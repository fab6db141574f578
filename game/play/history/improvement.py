"""How far a player usually gets, and whether their latest games beat the ones just before."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from msgspec import Struct

from game.play import policy
from game.play.trend import FEWEST_COMPARED, Trend, trend
from game.store.documents.game import SavedGame

#: Games on each side of the comparison.
MOST_COMPARED = 20
#: Games that say how far a player usually gets.
_RECENT = 20


class Reached(Struct):
    tile: int
    games: int


class Period(Struct):
    games: int
    mean_score: int
    reached: list[Reached]


class Recent(Struct):
    games: int
    usual_tile: int  #: the largest that more than half of them reached
    top_tile: int
    reached: list[Reached]  #: from the tile below the usual one to the first that none reached


class Improvement(NamedTuple):
    games: list[SavedGame]  #: all at one size and spawn rule, oldest first
    lately: Period
    before: Period | None  #: None while there are too few games to compare
    trend: Trend | None


def by_kind(games: Sequence[SavedGame]) -> list[Improvement]:
    """One for each size and spawn rule, the one played last first."""
    kinds: dict[str, list[SavedGame]] = defaultdict(list)
    for game in sorted(games, key=lambda game: -game.line.started):
        if policy.counts_for_progress(game):
            kinds[game.kind].append(game)
    return [_compare(newest_first[::-1]) for newest_first in kinds.values()]


def recent(games: Sequence[SavedGame]) -> Recent:
    """Of games that are given oldest first."""
    powers = [max(game.line.powers) for game in games[-_RECENT:]]
    usual, top = median_low(powers), max(powers)
    tiles = [2**power for power in range(usual - 1, top + 2)]
    return Recent(len(powers), 2**usual, 2**top, _period(games[-_RECENT:], tiles).reached)


def _compare(games: list[SavedGame]) -> Improvement:
    count = min(len(games) // 2, MOST_COMPARED)
    if count < FEWEST_COMPARED:
        return Improvement(games, _period(games, _tiles(games)), None, None)
    before, lately = games[-2 * count : -count], games[-count:]
    tiles = _tiles(before + lately)
    return Improvement(
        games, _period(lately, tiles), _period(before, tiles), _trend(before, lately)
    )


def _tiles(games: Sequence[SavedGame]) -> list[int]:
    """The goal and the two tiles below it, and any lower or higher that these games call for."""
    goal = games[0].rules.goal.bit_length() - 1
    tops = sorted(max(game.line.powers) for game in games)
    lowest, highest = min(goal - 2, tops[len(tops) // 2]), max(goal, tops[-1])
    return [2**power for power in range(lowest, highest + 1)]


def _period(games: Sequence[SavedGame], tiles: Sequence[int]) -> Period:
    tops = [game.position.board.top_tile for game in games]
    reached = [Reached(tile, sum(top >= tile for top in tops)) for tile in tiles]
    return Period(len(games), round(fmean(game.line.score for game in games)), reached)


def _trend(before: Sequence[SavedGame], lately: Sequence[SavedGame]) -> Trend:
    """By the logarithms of the scores, so that one great game does not decide it."""
    old, new = ([math.log1p(game.line.score) for game in games] for games in (before, lately))
    return trend(old, new)
