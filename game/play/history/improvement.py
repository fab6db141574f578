"""How far a player usually gets, and whether their latest games beat the ones just before."""

import math
from collections.abc import Sequence
from statistics import fmean, median_high, median_low
from typing import NamedTuple

from msgspec import Struct

from game import Rules
from game.play.draft import Draft
from game.play.trend import Trend, lately_and_before, trend
from game.store import games
from game.store.documents.game import Earned
from game.store.totals import OfKind

#: Games on each side of the comparison.
_MOST_COMPARED = 20
#: Games that say how far a player usually gets.
_RECENT = 20
_CHARTED = 50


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
    """At one size and spawn rule."""

    rules: Rules
    games: int
    best_tile: int
    latest: list[Earned]  #: newest first
    recent: Recent
    lately: Period
    before: Period | None  #: None while there are too few games to compare
    trend: Trend | None


def by_kind(draft: Draft, kinds: Sequence[OfKind]) -> list[Improvement]:
    """The one played last comes first."""
    found = (_of_kind(draft, kind) for kind in kinds if kind.progress)
    return sorted(filter(None, found), key=lambda one: -one.latest[0].played)


def _of_kind(draft: Draft, kind: OfKind) -> Improvement | None:
    stored = games.latest_progress(draft.database, draft.player.id, kind.kind, _CHARTED)
    if not stored:  # their rows are damaged
        return None
    latest = [game.family_earned for game in draft.up_to_date(stored)]
    rules, best = stored[0].rules, draft.profile.best.get(kind.kind)
    lately, before = lately_and_before(latest, _MOST_COMPARED)
    tiles = _tiles(rules.goal, [*lately, *before])
    # By the logarithms of the scores, so that one great game does not decide it.
    old, new = ([math.log1p(game.score) for game in run] for run in (before, lately))
    return Improvement(
        rules=rules,
        games=kind.progress,
        best_tile=best.tile if best else 0,
        latest=latest,
        recent=_recent(latest[:_RECENT]),
        lately=_period(lately, tiles),
        before=_period(before, tiles) if before else None,
        trend=trend(old, new),
    )


def _recent(games: Sequence[Earned]) -> Recent:
    tops = [game.tile for game in games]
    usual, top = median_low(tops), max(tops)
    return Recent(len(games), usual, top, _period(games, _between(usual // 2, top * 2)).reached)


def _tiles(goal: int, games: Sequence[Earned]) -> list[int]:
    """The goal and the two tiles below it, and any lower or higher that these games call for."""
    tops = [game.tile for game in games]
    return _between(min(goal // 4, median_high(tops)), max(goal, *tops))


def _between(lowest: int, highest: int) -> list[int]:
    return [2**power for power in range(lowest.bit_length() - 1, highest.bit_length())]


def _period(games: Sequence[Earned], tiles: Sequence[int]) -> Period:
    reached = [Reached(tile, sum(game.tile >= tile for game in games)) for tile in tiles]
    return Period(len(games), round(fmean(game.score for game in games)), reached)
