"""What the current request works with: the application's parts, and the visitor's player."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, cast

import flask

from game import slow
from game.play.caller import Caller
from game.serving.stand_aside import stand_aside
from game.store.database import Database
from game.store.players import Player
from game.web.rate_limits import RateLimits, network_of
from game.web.session import PlayerSession, players_left_by, session_id
from game.web.turns import Turns

#: One for the process, like the child that does the work.
_turns = Turns()


class Parts(NamedTuple):
    """Kept in `app.extensions["twenty48"]`."""

    database: Database
    limits: RateLimits


def parts() -> Parts:
    found: Parts = flask.current_app.extensions["twenty48"]
    return found


def session() -> PlayerSession:
    """`flask.session`, without the proxy that would look it up again at each use."""
    return cast(PlayerSession, flask.session._get_current_object())  # type: ignore[attr-defined]


def caller() -> Caller:
    """For `flask.session["player"]`, which is kept up to date as the caller saves changes."""
    own = session()
    if own.failure:
        raise own.failure
    player = own.get("player") or Player.newcomer()
    user_agent = flask.request.environ.get("HTTP_USER_AGENT", "")
    on_saved = partial(own.__setitem__, "player")
    return Caller(
        parts().database, session_id(own.sid), user_agent, player, on_saved, _count_stored
    )


def _count_stored(size: int) -> None:
    parts().limits.count_stored(flask.request.remote_addr or "", size)


def was_signed_out() -> bool:
    """Whether this browser was signed out of a player who lives on, and has not joined again."""
    own = session()
    player = own.get("player")
    left = players_left_by(parts().database, own.other_tokens)
    return bool(left - {player.id} if player else left)


def count_request() -> None:
    """Count toward the player's rate limit."""
    if player := session().get("player"):
        parts().limits.count_request(player.id)


@contextmanager
def slow_turn() -> Iterator[None]:
    """Wait for the asker's turn, and charge them for it. The asker is the player or the address."""
    player, limits = session().get("player"), parts().limits
    asker = player.id if player else network_of(flask.request.remote_addr or "")
    with _turns.place(asker):
        stand_aside(flask.request.environ)
        with _turns.turn(asker):
            limits.check_slow_work(asker)
            began = slow.processor_seconds()
            try:
                yield
            finally:
                limits.charge_slow_work(asker, slow.processor_seconds() - began)


def count_new_player() -> None:
    """Count toward the limit on browsers that one address may bring."""
    parts().limits.count_new_player(flask.request.remote_addr or "")


def count_if_newcomer(caller: Caller) -> None:
    """For a request that stores a player if this browser has none yet."""
    if caller.player.is_new:
        count_new_player()
