"""The game in play."""

from typing import Any, cast

from msgspec import Raw

from game import Rules
from game.play import calendar, catching_up, copying, daily, moving, starting, undoing
from game.play.catching_up import Start
from game.play.moving import Moves
from game.web import answers, current
from game.web.answers import Begun, Moved, State, Undone
from game.web.bodies import AtRev, ManyMoves, NewGame, Restore, given, read_direction
from game.web.views import Routes

routes = Routes("play")


@routes.get("/state")
def state() -> State:
    """The game in play."""
    return answers.state(current.caller().draft().profile)


@routes.post("/new")
def new(body: NewGame) -> Begun:
    """Start a game or a practice copy, or take up a daily game again."""
    caller, idempotency, fingerprint = current.caller(), body.idempotency, body.fingerprint
    current.count_if_newcomer(caller)
    if body.tiles:
        rules = Rules(body.size or Rules().size, body.spawn)
        begun = catching_up.begin(caller, idempotency, rules, body.tiles)
        return answers.begun(begun.profile, begun.landed_in)
    if source := body.source:
        with current.slow_turn():
            profile = copying.practise(
                caller, idempotency, fingerprint, source.id, given(source.moves)
            )
    elif body.daily:
        profile = daily.play(caller, idempotency, fingerprint, given(body.day) or calendar.today())
    else:
        size, seed, board = given(body.size), given(body.seed), given(body.board)
        profile = starting.new_game(
            caller, idempotency, fingerprint, size=size, spawn=body.spawn, seed=seed, board=board
        )
    return answers.begun(profile)


@routes.post("/move/<dir>")
def move(dir: str, body: AtRev) -> Moved:
    """Play one direction."""
    asked = Moves([read_direction(dir)])
    return answers.moved(moving.move(current.caller(), body.idempotency, asked))


@routes.post("/moves")
def moves(body: ManyMoves) -> Moved:
    """Play several directions in order."""
    directions = [read_direction(word) for word in body.dirs]
    asked = Moves(directions, body.tiles or (), given(body.seconds), body.extend, body.until_won)
    if source := body.source:
        start = Start(source.id, given(source.moves), given(source.board), given(source.unanswered))
        return answers.moved(catching_up.go_on(current.caller(), body.idempotency, start, asked))
    return answers.moved(moving.move(current.caller(), body.idempotency, asked))


@routes.get("/games/<id>/record", slow=True)
def record(id: str) -> dict[str, Any]:
    """One of this player's games as a record of version 2, which has no seed."""
    return cast(dict[str, Any], Raw(catching_up.record_so_far(current.caller(), id).to_json()))


@routes.post("/undo")
def undo(body: AtRev) -> Undone:
    """Take back the last move. The game leaves the leaderboards."""
    return answers.undone(undoing.undo(current.caller(), body.idempotency))


@routes.post("/redo")
def redo(body: AtRev) -> Moved:
    """Play the last undone move again."""
    return answers.moved(undoing.redo(current.caller(), body.idempotency))


@routes.post("/restore")
def restore(body: Restore) -> State:
    """Go back to the game on offer, or to the one with this id."""
    profile = starting.restore(current.caller(), body.idempotency, given(body.id))
    return answers.state(profile)
