"""Every failure as JSON: a code for programs, and a message with the cause and the fix.

Only a browser that opens an address with no page gets HTML instead.
"""

import logging
from functools import partial

from flask import Flask, Response, request
from msgspec import Struct
from werkzeug import exceptions as http

from game import Malformed, slow
from game.coach.model import BadModel
from game.play.errors import (
    KeyReused,
    LikeTheCoach,
    NameRefused,
    NoGame,
    NotFound,
    NotPossible,
    Stale,
)
from game.reading.errors import Cause, Unreadable
from game.store.errors import Damaged, TooNew, Unavailable
from game.web import answers, current, pages
from game.web.rate_limits import TooManyRequests
from game.web.turns import Busy

log = logging.getLogger(__name__)

_MESSAGE_END = 200


class BadRequest(Exception):
    pass


class BadDirection(Exception):
    pass


class CrossSite(Exception):
    pass


class Error(Struct, omit_defaults=True):
    error: str
    message: str
    state: answers.State | None = None
    signed_out: bool = False  #: with `no_game`: this browser was signed out of its player
    #: These three say why and where a written board or a file cannot be read.
    cause: Cause | None = None
    row: int | None = None
    cell: str | None = None

    def __post_init__(self) -> None:
        """A message may quote a value of any length. Its start and its end say enough."""
        if len(self.message) > 2 * _MESSAGE_END:
            self.message = f"{self.message[:_MESSAGE_END]}…{self.message[-_MESSAGE_END:]}"


_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    BadDirection: (400, "bad_direction"),
    BadRequest: (400, "bad_request"),
    KeyReused: (400, "bad_request"),
    Malformed: (400, "bad_request"),
    NameRefused: (400, "name_refused"),
    CrossSite: (403, "cross_site"),
    NotFound: (404, "not_found"),
    LikeTheCoach: (409, "like_the_coach"),
    NotPossible: (409, "not_possible"),
}


def _answer(status: int, code: str, message: object, **headers: str) -> Response:
    response = answers.as_json(Error(code, str(message)), status)
    response.headers.update({name.replace("_", "-"): value for name, value in headers.items()})
    return response


def _no_game(error: NoGame) -> Response:
    answer = Error("no_game", str(error), signed_out=current.session().signed_out)
    return answers.as_json(answer, 404)


def _stale(error: Stale) -> Response:
    return answers.as_json(Error("stale", str(error), answers.state(error.profile)), 409)


def _unreadable(error: Unreadable) -> Response:
    answer = Error("bad_request", str(error), cause=error.cause, row=error.row, cell=error.cell)
    return answers.as_json(answer, 400)


def _too_many(error: TooManyRequests) -> Response:
    return _answer(429, "too_many_requests", str(error), Retry_After=str(error.seconds))


def _unavailable(error: Unavailable) -> Response:
    log.error("the database is unavailable: %s", error)
    cause = error if isinstance(error, TooNew) else "try again shortly"
    message = f"The server cannot use its database just now: {cause}."
    return _answer(503, "unavailable", message, Retry_After="1")


def _busy(error: Busy) -> Response:
    return _answer(503, "unavailable", str(error), Retry_After="2")


def _interrupted(error: slow.Interrupted) -> Response:
    log.error("%s", error)
    return _answer(503, "unavailable", "The work was interrupted. Try again.", Retry_After="1")


def _no_coach(error: BadModel) -> Response:
    log.error("%s", error)
    message = "The coach's network is damaged on this server. Its host must reinstall twenty48."
    return _answer(503, "unavailable", message, Retry_After="60")


def _damaged(error: Damaged) -> Response:
    log.error("damaged data: %s", error)
    return _answer(409, "not_possible", "The stored moves that this needs are damaged.")


def _http(error: http.HTTPException) -> Response:
    match error:
        case http.NotFound():
            return _answer(404, "not_found", f"There is nothing at {request.path[:80]!r}.")
        case http.MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            message = f"This route takes {allowed}, not {request.method[:20]}."
            return _answer(405, "method_not_allowed", message, Allow=allowed)
        case http.InternalServerError():
            return _answer(500, "internal", "The server has a fault. Its log says more.")
    return _answer(error.code or 400, "bad_request", error.description or error.name)


def _no_page(error: http.HTTPException) -> Response:
    response = _http(error)
    accepted = request.accept_mimetypes
    if accepted["text/html"] > accepted["application/json"]:
        response = pages.render("missing.html", {}, response.status_code)
        if isinstance(error, http.MethodNotAllowed):
            response.allow.update(sorted(error.valid_methods or ()))
    response.vary.add("Accept")
    return response


def install(app: Flask) -> None:
    for kind, (status, code) in _REFUSALS.items():
        app.register_error_handler(kind, partial(_answer, status, code))
    app.register_error_handler(NoGame, _no_game)
    app.register_error_handler(Stale, _stale)
    app.register_error_handler(Unreadable, _unreadable)
    app.register_error_handler(TooManyRequests, _too_many)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(Busy, _busy)
    app.register_error_handler(slow.Interrupted, _interrupted)
    app.register_error_handler(BadModel, _no_coach)
    app.register_error_handler(Damaged, _damaged)
    app.register_error_handler(http.NotFound, _no_page)
    app.register_error_handler(http.MethodNotAllowed, _no_page)
    app.register_error_handler(http.HTTPException, _http)
