"""A player's own games and data."""

import math
from datetime import datetime
from typing import Annotated

from flask import after_this_request
from msgspec import Meta, Struct

from game.play.history import improvement, listing
from game.play.trend import FEWEST_COMPARED, Trend
from game.web import current, pages
from game.web.answers import GameRules, Summary, moment, rules_of, summary
from game.web.bodies import Body, Query
from game.web.views import Routes

routes = Routes("history")

_GAMES_AN_ANSWER = 20
_CHARTED = 50


class Paging(Query, frozen=True, kw_only=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000, description="a page number, from 1")] = 1


class Totals(Struct, kw_only=True):
    games: int
    won: int
    own_won: int  #: neither in practice nor with the coach
    win_rate: float
    moves: int


class Improvement(Struct, kw_only=True):
    rules: GameRules
    games: int
    games_needed: int
    best_tile: int
    recent: improvement.Recent
    lately: improvement.Period
    before: improvement.Period | None
    trend: Trend | None
    scores: list[int]


class History(Struct, kw_only=True):
    games: list[Summary]
    page: int
    pages: int
    totals: Totals
    scores: list[tuple[datetime, int]]
    most_games: int
    best_ids: list[str]
    improvement: list[Improvement]


class Forgotten(Struct, omit_defaults=True):
    deleted: bool
    signed_out: bool = False  #: this browser was signed out of another player, who is not deleted


def _improvement(found: improvement.Improvement, best_tile: dict[str, int]) -> Improvement:
    return Improvement(
        rules=rules_of(found.games[0]),
        games=len(found.games),
        games_needed=max(0, 2 * FEWEST_COMPARED - len(found.games)),
        best_tile=best_tile.get(found.games[0].kind, 0),
        recent=improvement.recent(found.games),
        lately=found.lately,
        before=found.before,
        trend=found.trend,
        scores=[game.line.score for game in found.games[-_CHARTED:]],
    )


@routes.get("/games")
def games(query: Paging) -> History:
    """This player's games, newest first, with their totals."""
    found, totals, most_games, best, best_tile = listing.read(current.visit())
    first = (query.page - 1) * _GAMES_AN_ANSWER
    win_rate = round(totals.won / (totals.games or 1), 4)
    return History(
        games=[summary(game) for game in found[first : first + _GAMES_AN_ANSWER]],
        page=query.page,
        pages=max(1, math.ceil(len(found) / _GAMES_AN_ANSWER)),
        totals=Totals(
            games=totals.games,
            won=totals.won,
            own_won=totals.won - totals.aided_wins,
            win_rate=win_rate,
            moves=totals.moves,
        ),
        scores=[
            (moment(game.line.started), game.line.score) for game in reversed(found[:_CHARTED])
        ],
        most_games=most_games,
        best_ids=[game.line.id for game in best],
        improvement=[_improvement(one, best_tile) for one in improvement.by_kind(found)],
    )


@routes.get("/games/<id>")
def one_game(id: str) -> Summary:
    """One of this player's games."""
    return summary(listing.one_game(current.visit(), id))


@routes.post("/forget")
def forget(body: Body) -> Forgotten:
    """Delete this player, with their games, links and leaderboard entries."""
    visit, signed_out = current.visit(), current.was_signed_out()
    deleted = listing.forget(visit)
    current.session().clear()
    after_this_request(pages.forget_name)
    return Forgotten(deleted, signed_out)
