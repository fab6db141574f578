"""Flask-Session over our store: it says which player a browser is.

The stock back ends overwrite concurrent changes, and save after the view has answered. Here a
change is saved before its answer is built (see play/caller.py), so `save_session` has only the
cookie left to write.
"""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import flask
from flask import Flask, Request, Response
from flask_session.base import ServerSideSession, ServerSideSessionInterface

from game.store import devices, players
from game.store.database import Database
from game.store.digests import digest_of
from game.store.errors import Unavailable
from game.store.players import Player
from game.web import cookies, pages

#: How exactly the time is kept at which each browser was last used.
_NOTED_SECONDS = 60


class PlayerSession(ServerSideSession):  # type: ignore[misc]
    """`flask.session["player"]` is the Player, with their game, once they have started one."""

    sid: str  #: this server's token in the cookie
    other_tokens: Sequence[str] = ()  #: those of other servers, or of players who have gone
    lost = False  #: whether the browser came with tokens, and none of them has a player
    signed_out = False  #: whether it is lost because it was signed out
    #: Flask opens the session before error handlers apply, so a failed load waits here.
    failure: Unavailable | None = None

    def __init__(self, initial: dict[str, Player] | None = None, sid: str | None = None) -> None:
        super().__init__(initial, sid)
        self.on_update = PlayerSession._note_change

    def _note_change(self) -> None:
        if unsaved := self.keys() - {"player", "_permanent"}:  # Flask-Session sets the second
            raise TypeError(
                f"flask.session cannot keep {unsaved.pop()!r}: only the player is stored, so that "
                "concurrent requests lose no change. Save it with the player, in game/play."
            )
        self.modified = True


class SessionStore(ServerSideSessionInterface):  # type: ignore[misc]
    session_class = PlayerSession

    def __init__(self, app: Flask, database: Database) -> None:
        super().__init__(app, serialization_format="json")
        self._database = database

    def open_session(self, app: Flask, request: Request) -> PlayerSession:
        tokens = cookies.session_tokens(request)
        try:
            session = self._find(tokens)
        except Unavailable as error:
            session = PlayerSession()
            session.failure = error
        session.other_tokens = [token for token in tokens if token != session.sid]
        return session

    def _find(self, tokens: Sequence[str]) -> PlayerSession:
        for token in tokens:
            if player := players.load(self._database, session_id(token)):
                return PlayerSession({"player": player}, sid=token)
        # A newcomer never takes a token that the browser offered: someone else may know it.
        session = PlayerSession(sid=secrets.token_urlsafe(self.sid_length))
        session.lost = bool(tokens)
        session.signed_out = bool(players_left_by(self._database, tokens))
        return session

    def save_session(self, app: Flask, session: PlayerSession, response: Response) -> None:
        if session.lost and not response.cache_control.public:
            pages.forget_name(response)  # which was that of the player who has gone
        if "player" in session and (session.modified or _is_private_read(response)):
            self._note_use(session, response)
        if session.modified:
            own = [session.sid] if "player" in session else []
            tokens = [*own, *session.other_tokens][: cookies.MOST_TOKENS]
            cookies.put(flask.request, response, cookies.SESSION, ".".join(tokens))

    def _note_use(self, session: PlayerSession, response: Response) -> None:
        player = session["player"]
        now = time.time()
        first_today = now // players.DAY > player.seen // players.DAY
        # The cookie is not renewed by every answer: a slow one could put back a replaced token.
        session.modified |= first_today or response.mimetype == "text/html"
        if now - player.seen > _NOTED_SECONDS:
            with suppress(Unavailable):  # a database that is full or read-only can still be read
                players.note_use(self._database, player.id, session_id(session.sid))

    def _unused(self, *_: object) -> NoReturn:
        raise TypeError("only the stock open_session and save_session call this")

    _retrieve_session_data = _upsert_session = _delete_session = _unused


def _is_private_read(response: Response) -> bool:
    """A read counts as use, unless caches may share its answer, cookie and all."""
    read = flask.request.method == "GET" and response.status_code == 200
    return read and not response.cache_control.public


def players_left_by(database: Database, tokens: Sequence[str]) -> set[str]:
    """The players from whom a browser with these tokens was signed out."""
    if not tokens:
        return set()
    return devices.players_left_by(database, [session_id(token) for token in tokens])


def session_id(token: str) -> str:
    """A digest, so that a copy of the database lets nobody act as a player."""
    return digest_of(token)
