"""A player's own games and data."""

from datetime import UTC, date, datetime
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from game.play import daily, history
from game.store.documents import Origin, SavedGame, Totals
from game.web.answers import GameRules, as_json, rules_of
from game.web.bodies import Body, read_body, read_query
from game.web.changes import transact
from game.web.openapi import describe
from game.web.session import current_session

routes = Blueprint("history", __name__)

_PAGE = 20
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
    shared: bool
    submitted: bool


class Record(Struct, kw_only=True):
    games: int
    won: int
    win_rate: float
    moves: int


class History(Struct, kw_only=True):
    games: list[Summary]
    page: int
    pages: int
    totals: Record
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
        ranked=game.ranked,
        shared=bool(game.token),
        submitted=bool(game.submission),
    )


@routes.get("/games")
@describe(History, query=Paging)
def games() -> Response:
    """This player's games, newest first, with their totals."""
    page = read_query(Paging).page
    draft = current_session().draft()
    found = history.all_games(draft)
    totals = history.with_games(draft.player.dropped if draft.row.player else Totals(), found)
    win_rate = round(totals.won / (totals.games or 1), 4)
    answer = History(
        games=[_summary(game) for game in found[(page - 1) * _PAGE :][:_PAGE]],
        page=page,
        pages=max(1, -(-len(found) // _PAGE)),
        totals=Record(games=totals.games, won=totals.won, win_rate=win_rate, moves=totals.moves),
        scores=[(_started(game), game.score) for game in reversed(found[:_CHARTED])],
        most_games=history.MOST_GAMES,
    )
    return as_json(answer)


@routes.get("/games/<id>")
@describe(Summary)
def one_game(id: str) -> Response:
    """One of this player's games."""
    return as_json(_summary(transact(lambda draft: draft.own_game(id))))


@routes.get("/daily")
@describe(Today)
def today() -> Response:
    """Today's date, this player's streak, and their attempt if they have begun one."""
    game = transact(daily.attempt)
    streak = daily.streak(current_session().row.player)
    return as_json(Today(day=daily.today(), streak=streak, game=_summary(game) if game else None))


@routes.post("/forget")
@describe(Forgotten, Body)
def forget() -> Response:
    """Delete this player, with their games, links and leaderboard entries."""
    read_body(Body)
    return as_json(Forgotten(current_session().forget()))
