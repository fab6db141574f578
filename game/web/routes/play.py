"""The game in play."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response
from msgspec import UNSET
from msgspec.structs import replace

from game import Game
from game.play import daily, starting, undoing
from game.play.draft import Draft
from game.play.past import Past
from game.store.documents import Origin
from game.web import answers
from game.web.answers import Moved, State, Undone, as_json
from game.web.bodies import AtRev, ManyMoves, NewGame, Restore, given, read_body, read_direction
from game.web.changes import Command, Moves, change
from game.web.openapi import describe
from game.web.session import current_session

routes = Blueprint("play", __name__)


@routes.get("/state")
@describe(State)
def state() -> Response:
    """The game in play."""
    return as_json(answers.state(current_session().draft().player))


@routes.post("/new")
@describe(State, NewGame)
def new() -> Response:
    """Start a game, or take up today's daily game again."""
    body = read_body(NewGame)
    act = daily.start_or_resume if body.daily else _starter(body)
    player, _ = change(Command(repr(replace(body, rev=UNSET)), act), body.rev)
    return as_json(answers.state(player))


def _starter(body: NewGame) -> Callable[[Draft], None]:
    seed, board = given(body.seed), given(body.board)
    game = Game.new(size=given(body.size), spawn=body.spawn, seed=seed, board=board)
    origin = Origin.BOARD if board else Origin.SERVER if seed is None else Origin.SEED
    return lambda draft: starting.start(draft, game, origin)


@routes.post("/move/<dir>")
@describe(Moved, AtRev)
def move(dir: str) -> Response:
    """Play one direction."""
    directions = [read_direction(dir)]
    rev = read_body(AtRev).rev
    played = change(Moves(directions), rev)
    return as_json(answers.moved(*played))


@routes.post("/moves")
@describe(Moved, ManyMoves)
def moves() -> Response:
    """Play several directions in order."""
    body = read_body(ManyMoves)
    directions = [read_direction(word) for word in body.dirs]
    played = change(Moves(directions, body.extend), body.rev)
    return as_json(answers.moved(*played))


@routes.post("/undo")
@describe(Undone, AtRev)
def undo() -> Response:
    """Take back the last move. The game becomes unranked."""
    player, _ = change(Command("undo", undoing.undo), read_body(AtRev).rev)
    past = Past(current_session().store.database, player.game)
    return as_json(answers.undone(player, past.next_step()))


@routes.post("/redo")
@describe(Moved, AtRev)
def redo() -> Response:
    """Play the last undone move again."""
    player, _ = change(Command("redo", undoing.redo), read_body(AtRev).rev)
    past = Past(current_session().store.database, player.game)
    return as_json(answers.moved(player, past.last_steps(1)))


@routes.post("/restore")
@describe(State, Restore)
def restore() -> Response:
    """Go back to the last played game that was put aside, or to the one with this id."""
    body = read_body(Restore)
    act = partial(starting.restore, game_id=given(body.id))
    player, _ = change(Command(f"restore {body.id}", act), body.rev)
    return as_json(answers.state(player))
