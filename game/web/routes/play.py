"""The game in play."""

from game.play import calendar, copying, daily, moving, starting, undoing
from game.web import answers, current
from game.web.answers import Moved, State, Undone
from game.web.bodies import (
    AtRev,
    ManyMoves,
    NewGame,
    Restore,
    given,
    read_direction,
)
from game.web.views import Routes

routes = Routes("play")


@routes.get("/state")
def state() -> State:
    """The game in play."""
    return answers.state(current.caller().draft().profile)


@routes.post("/new")
def new(body: NewGame) -> State:
    """Start a game or a practice copy, or take up a daily game again."""
    caller, idempotency, fingerprint = current.caller(), body.idempotency, body.fingerprint
    current.count_if_newcomer(caller)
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
    return answers.state(profile)


@routes.post("/move/<dir>")
def move(dir: str, body: AtRev) -> Moved:
    """Play one direction."""
    return answers.moved(moving.move(current.caller(), body.idempotency, [read_direction(dir)]))


@routes.post("/moves")
def moves(body: ManyMoves) -> Moved:
    """Play several directions in order."""
    directions = [read_direction(word) for word in body.dirs]
    played = moving.move(
        current.caller(),
        body.idempotency,
        directions,
        extend=body.extend,
        until_won=body.until_won,
    )
    return answers.moved(played)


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
