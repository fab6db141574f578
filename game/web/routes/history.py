"""A player's own games and data."""

import math
from datetime import UTC, date, datetime
from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from game.play import daily, history, policy
from game.store.documents import Origin, SavedGame
from game.web import cookies, current
from game.web.answers import GameRules, as_json, rules_of
from game.web.bodies import Body, read_body, read_query
from game.web.openapi import describe

routes = Blueprint("history", __name__)

_GAMES_AN_ANSWER = 20
_CHARTED = 50


class Paging(Body, frozen=True, kw_only=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000, description="a page number, from 1")] = 1


class Summary(Struct, kw_only=True):
    id: str
    started: datetime
    rules: GameRules
    origin: Origin
    daily: date | None
    score: int
    top_tile: int
    moves: int
    won: bool
    over: bool
    ranked: bool
    unranked_because: policy.Unranked | None
    counts_for_best: bool
    reviewable: bool
    shared: bool
    submitted: bool


class Totals(Struct, kw_only=True):
    games: int
    won: int
    win_rate: float
    moves: int


class History(Struct, kw_only=True):
    games: list[Summary]
    page: int
    pages: int
    totals: Totals
    scores: list[tuple[datetime, int]]
    most_games: int


class Today(Struct, kw_only=True):
    day: date
    streak: int
    game: Summary | None


class Forgotten(Struct):
    deleted: bool


def _started(game: SavedGame) -> datetime:
    return datetime.fromtimestamp(int(game.started), UTC)


def _summary(game: SavedGame) -> Summary:
    position = game.position
    return Summary(
        id=game.id,
        started=_started(game),
        rules=rules_of(game),
        origin=game.origin,
        daily=game.day,
        score=game.score,
        top_tile=position.board.top_tile,
        moves=game.moves,
        won=position.won,
        over=position.over,
        ranked=policy.ranked(game),
        unranked_because=policy.unranked_because(game),
        counts_for_best=policy.counts_for_best(game),
        reviewable=policy.reviewable(game),
        shared=bool(game.token),
        submitted=bool(game.submission),
    )


@routes.get("/games")
@describe(History, query=Paging)
def games() -> Response:
    """This player's games, newest first, with their totals."""
    number = read_query(Paging).page
    found, totals = history.read(current.visit())
    first = (number - 1) * _GAMES_AN_ANSWER
    win_rate = round(totals.won / (totals.games or 1), 4)
    answer = History(
        games=[_summary(game) for game in found[first : first + _GAMES_AN_ANSWER]],
        page=number,
        pages=max(1, math.ceil(len(found) / _GAMES_AN_ANSWER)),
        totals=Totals(games=totals.games, won=totals.won, win_rate=win_rate, moves=totals.moves),
        scores=[(_started(game), game.score) for game in reversed(found[:_CHARTED])],
        most_games=history.MOST_GAMES,
    )
    return as_json(answer)


@routes.get("/games/<id>")
@describe(Summary)
def one_game(id: str) -> Response:
    """One of this player's games."""
    return as_json(_summary(history.one_game(current.visit(), id)))


@routes.get("/daily")
@describe(Today)
def today() -> Response:
    """Today's date, this player's streak, and their attempt if they have begun one."""
    day, streak, game = daily.status(current.visit())
    return as_json(Today(day=day, streak=streak, game=_summary(game) if game else None))


@routes.post("/forget")
@describe(Forgotten, Body)
def forget() -> Response:
    """Delete this player, with their games, links and leaderboard entries."""
    read_body(Body)
    response = as_json(Forgotten(history.forget(current.visit())))
    current.session().clear()
    cookies.put(request, response, cookies.PREFERENCES, "")
    return response
