"""A player's own games and data."""

import math
from datetime import datetime
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from game.play.history import improvement, listing
from game.web import current, pages
from game.web.answers import GameRules, as_json, rules_of
from game.web.bodies import Body, read_body, read_query
from game.web.openapi import describe
from game.web.summaries import Summary, moment, summary

routes = Blueprint("history", __name__)

_GAMES_AN_ANSWER = 20
_CHARTED = 50


class Paging(Body, frozen=True, kw_only=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000, description="a page number, from 1")] = 1


class Totals(Struct, kw_only=True):
    games: int
    won: int
    win_rate: float
    moves: int


class Reached(Struct):
    tile: int
    games: int


class Period(Struct):
    games: int
    mean_score: int
    reached: list[Reached]


class Improvement(Struct, kw_only=True):
    rules: GameRules
    games: int
    games_needed: int
    lately: Period
    before: Period | None
    trend: improvement.Trend | None
    scores: list[int]


class History(Struct, kw_only=True):
    games: list[Summary]
    page: int
    pages: int
    totals: Totals
    scores: list[tuple[datetime, int]]
    most_games: int
    improvement: list[Improvement]


class Forgotten(Struct):
    deleted: bool


def _period(period: improvement.Period) -> Period:
    reached = [Reached(tile, games) for tile, games in period.reached.items()]
    return Period(period.games, period.mean_score, reached)


def _improvement(found: improvement.Improvement) -> Improvement:
    return Improvement(
        rules=rules_of(found.games[0]),
        games=len(found.games),
        games_needed=max(0, 2 * improvement.FEWEST_COMPARED - len(found.games)),
        lately=_period(found.lately),
        before=_period(found.before) if found.before else None,
        trend=found.trend,
        scores=[game.line.score for game in found.games[-_CHARTED:]],
    )


@routes.get("/games")
@describe(History, query=Paging)
def games() -> Response:
    """This player's games, newest first, with their totals."""
    number = read_query(Paging).page
    found, totals, most_games = listing.read(current.visit())
    first = (number - 1) * _GAMES_AN_ANSWER
    win_rate = round(totals.won / (totals.games or 1), 4)
    answer = History(
        games=[summary(game) for game in found[first : first + _GAMES_AN_ANSWER]],
        page=number,
        pages=max(1, math.ceil(len(found) / _GAMES_AN_ANSWER)),
        totals=Totals(games=totals.games, won=totals.won, win_rate=win_rate, moves=totals.moves),
        scores=[
            (moment(game.line.started), game.line.score) for game in reversed(found[:_CHARTED])
        ],
        most_games=most_games,
        improvement=[_improvement(one) for one in improvement.by_kind(found)],
    )
    return as_json(answer)


@routes.get("/games/<id>")
@describe(Summary)
def one_game(id: str) -> Response:
    """One of this player's games."""
    return as_json(summary(listing.one_game(current.visit(), id)))


@routes.post("/forget")
@describe(Forgotten, Body)
def forget() -> Response:
    """Delete this player, with their games, links and leaderboard entries."""
    read_body(Body)
    response = as_json(Forgotten(listing.forget(current.visit())))
    current.session().clear()
    pages.forget_name(response)
    return response
