"""The game in play."""

from flask import Blueprint, Response
from msgspec import UNSET
from msgspec.structs import replace

from game.play import daily, moving, starting, undoing
from game.web import answers, current
from game.web.answers import Moved, State, Undone, as_json
from game.web.bodies import AtRev, ManyMoves, NewGame, Restore, given, read_body, read_direction
from game.web.idempotency import read_idempotency
from game.web.openapi import describe

routes = Blueprint("play", __name__)


@routes.get("/state")
@describe(State)
def state() -> Response:
    """The game in play."""
    return as_json(answers.state(current.visit().draft().profile))


@routes.post("/new")
@describe(State, NewGame)
def new() -> Response:
    """Start a game, or take up today's daily game again."""
    body = read_body(NewGame)
    visit, idempotency = current.visit(), read_idempotency(body)
    fingerprint = repr(replace(body, rev=UNSET))
    current.count_if_newcomer(visit)
    if body.daily:
        profile = daily.play_today(visit, idempotency, fingerprint)
    else:
        size, seed, board = given(body.size), given(body.seed), given(body.board)
        profile = starting.new_game(
            visit, idempotency, fingerprint, size=size, spawn=body.spawn, seed=seed, board=board
        )
    return as_json(answers.state(profile))


@routes.post("/move/<dir>")
@describe(Moved, AtRev)
def move(dir: str) -> Response:
    """Play one direction."""
    direction, idempotency = read_direction(dir), read_idempotency(read_body(AtRev))
    return as_json(answers.moved(moving.move(current.visit(), idempotency, [direction])))


@routes.post("/moves")
@describe(Moved, ManyMoves)
def moves() -> Response:
    """Play several directions in order."""
    body = read_body(ManyMoves)
    directions = [read_direction(word) for word in body.dirs]
    played = moving.move(
        current.visit(),
        read_idempotency(body),
        directions,
        extend=body.extend,
        until_won=body.until_won,
    )
    return as_json(answers.moved(played))


@routes.post("/undo")
@describe(Undone, AtRev)
def undo() -> Response:
    """Take back the last move. The game becomes unranked."""
    idempotency = read_idempotency(read_body(AtRev))
    return as_json(answers.undone(undoing.undo(current.visit(), idempotency)))


@routes.post("/redo")
@describe(Moved, AtRev)
def redo() -> Response:
    """Play the last undone move again."""
    idempotency = read_idempotency(read_body(AtRev))
    return as_json(answers.moved(undoing.redo(current.visit(), idempotency)))


@routes.post("/restore")
@describe(State, Restore)
def restore() -> Response:
    """Go back to the last played game that was put aside, or to the one with this id."""
    body = read_body(Restore)
    profile = starting.restore(current.visit(), read_idempotency(body), given(body.id))
    return as_json(answers.state(profile))
