"""Watching a game again: one's own, or anyone's by its link."""

from datetime import date
from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from game.play import daily, publishing
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.past import Past
from game.store import games
from game.store.documents import Origin, SavedGame
from game.web.answers import GameRules, Move, as_json, move_of, rules_of
from game.web.bodies import Body, read_body, read_query
from game.web.changes import transact
from game.web.openapi import describe
from game.web.pages import render
from game.web.session import current_session

routes = Blueprint("replays", __name__)

#: Moves in one answer.
WINDOW = 64


class From(Body, frozen=True, kw_only=True):
    start: Annotated[int, Meta(ge=0, description="a number of moves, from 0")] = 0


class Frame(Struct):
    """The game after `move` moves, and the step that led there."""

    move: int
    board: list[list[int]]
    score: int
    step: Move | None


class Replay(Struct, kw_only=True):
    rules: GameRules
    daily: date | None
    score: int
    moves: int
    ranked: bool
    seed: str | None
    frames: list[Frame]


class Link(Struct):
    url: str


def address(token: str) -> str:
    return f"{request.root_url}replays/{token}"


def _shared_game(draft: Draft, token: str) -> SavedGame:
    game = games.load_linked(draft.database, token)
    if game is None:
        raise NotFound("There is no replay at this address. Its player may have deleted it.")
    if daily.hidden_from(draft, game.day):
        raise NotPossible(
            "A daily game is hidden until its day has ended in UTC and your own attempt is over."
        )
    return game


def _replay(draft: Draft, game: SavedGame, start: int) -> Replay:
    past = Past(draft.database, game)
    first = past.position(min(start, game.moves))
    later = past.walk(first, min(first.moves + WINDOW, game.moves))
    # With a given board, the seed alone would deal a different game.
    public = game.origin is not Origin.BOARD and game.position.over
    return Replay(
        rules=rules_of(game),
        daily=game.day,
        score=game.score,
        moves=game.moves,
        ranked=game.ranked,
        seed=game.seed if public and not daily.hidden_from(draft, game.day) else None,
        frames=[
            Frame(position.moves, position.board.rows, position.score, step and move_of(step))
            for position, step in ((first, None), *later)
        ],
    )


@routes.get("/games/<id>/replay")
@describe(Replay, query=From)
def own_frames(id: str) -> Response:
    """Some positions of one of this player's games."""
    start = read_query(From).start
    return as_json(transact(lambda draft: _replay(draft, draft.own_game(id), start)))


@routes.post("/games/<id>/share")
@describe(Link, Body)
def share(id: str) -> Response:
    """Make a finished game public to anyone who has the link."""
    read_body(Body)
    return as_json(Link(address(transact(lambda draft: publishing.share(draft, id)).token)))


@routes.get("/replays/<token>/frames")
@describe(Replay, query=From)
def shared_frames(token: str) -> Response:
    """Some positions of a shared game."""
    start, draft = read_query(From).start, current_session().draft()
    return as_json(_replay(draft, _shared_game(draft, token), start))


@routes.get("/replays/<token>")
@describe(str)
def page(token: str) -> Response:
    """The page that plays a shared game."""
    try:
        _shared_game(current_session().draft(), token)
    except NotFound:
        return render("replay.html", {"problem": "replay.missing"}, 404)
    except NotPossible:
        return render("replay.html", {"problem": "replay.hidden"}, 409)
    return render("replay.html", {"frames": f"replays/{token}/frames"})
