"""Flask-Session over our store, with compare-and-swap writes.

The stock back ends overwrite concurrent changes, and save after the view has answered.
Here a view commits before it builds its answer, and `save_session` only sets the cookie.
"""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import blake2b
from typing import Any, cast

import flask
from flask import Flask, Request, Response
from flask_session.base import ServerSideSession, ServerSideSessionInterface

from game.play.draft import Draft
from game.store import players
from game.store.database import Database
from game.store.documents import Player
from game.store.errors import Unavailable
from game.store.players import Row, Write
from game.web.rate_limits import RateLimits

COOKIE = "twenty48"
#: Written by static/js/preferences.js. In a cookie, they are known before the first paint.
PREFERENCES = "twenty48_preferences"


class PlayerSession(ServerSideSession):  # type: ignore[misc]
    """`flask.session["player"]` is the player, with their game, once they have one."""

    sid: str
    store: "SessionStore"
    #: Flask opens the session before error handlers apply, so a failed load waits here.
    failure: Unavailable | None = None
    unknown_cookie = False
    cookie_due = False
    forgotten = False
    _row: Row

    @property
    def row(self) -> Row:
        if self.failure:
            raise self.failure
        return self._row

    def count_request(self, cost: int = 1) -> None:
        """Count toward this player's rate limit. Work that takes longer costs more."""
        if not self.failure and self._row.version:
            self.store.limits.count_request(self._row.id, cost)

    def draft(self) -> Draft:
        return Draft(self.store.database, self.row)

    def adopt(self, row: Row) -> None:
        self._row = row
        if row.player:
            self["player"] = row.player
        else:
            self.pop("player", None)

    def reload(self) -> None:
        row = self.store._retrieve_session_data(self.store._get_store_id(self.sid))
        self.unknown_cookie = row is None
        if row is None:
            self.begin_anew()
        else:
            self.adopt(row)

    def begin_anew(self) -> None:
        """A new player never takes the id that a visitor offered."""
        self.sid = self.store._generate_sid(self.store.sid_length)
        self.adopt(Row(self.store._get_store_id(self.sid)))

    def forget(self) -> bool:
        """Delete the player, and say whether there was one."""
        self.forgotten = True
        if known := self.row.version > 0:
            self.store._delete_session(self.row.id)
        return known

    def commit(self, player: Player, writes: Sequence[Write]) -> bool:
        """Store the player, unless another request has changed them since they were loaded."""
        if not self.row.version:
            self.store.limits.count_new_player(flask.request.remote_addr or "")
        row = players.save(self.store.database, self.row, player, writes)
        if row:
            self.adopt(row)
            self.cookie_due = True
        return row is not None


class SessionStore(ServerSideSessionInterface):  # type: ignore[misc]
    session_class = PlayerSession

    def __init__(self, app: Flask, database: Database, limits: RateLimits) -> None:
        super().__init__(app, serialization_format="json")
        self.database = database
        self.limits = limits

    def open_session(self, app: Flask, request: Request) -> PlayerSession:
        session = PlayerSession(sid=request.cookies.get(COOKIE))
        session.store = self
        try:
            if session.sid:
                session.reload()
            else:
                session.begin_anew()
        except Unavailable as error:
            session.failure = error
        return session

    def save_session(self, app: Flask, session: PlayerSession, response: Response) -> None:
        if session.cookie_due:
            set_cookie(response, COOKIE, session.sid, httponly=True)
        elif session.forgotten and response.status_code == 200:
            for name in (COOKIE, PREFERENCES):
                response.delete_cookie(name, path=flask.request.script_root or "/")

    def _get_store_id(self, sid: str) -> str:
        return store_id(sid)

    def _retrieve_session_data(self, store_id: str) -> Row | None:
        return players.load(self.database, store_id)

    def _delete_session(self, store_id: str) -> None:
        players.delete(self.database, store_id)

    def _upsert_session(self, session_lifetime: timedelta, session: Any, store_id: str) -> None:
        raise TypeError("a blind write would lose moves; use PlayerSession.commit")


def store_id(sid: str) -> str:
    """A digest, so that a copy of the database lets nobody act as a player."""
    return blake2b(sid.encode(), digest_size=16).hexdigest()


def set_cookie(response: Response, name: str, value: str, *, httponly: bool) -> None:
    request = flask.request
    response.set_cookie(
        name,
        value,
        max_age=players.KEEP_DAYS * players.DAY,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=httponly,
        samesite="Lax",
    )


def current_session() -> PlayerSession:
    """`flask.session` without its proxy."""
    return cast(PlayerSession, flask.session._get_current_object())  # type: ignore[attr-defined]
