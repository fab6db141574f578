"""Errors that are answered without Flask, in the same JSON shape as the app's own."""

from http import HTTPStatus
from wsgiref.types import WSGIApplication

import msgspec
from werkzeug import Response

from game.serving.security_headers import with_security_headers


def refusal(status: int, code: str, message: str, *headers: tuple[str, str]) -> WSGIApplication:
    """An application that always gives this error."""
    body = msgspec.json.encode({"error": code, "message": message})
    line = f"{status} {HTTPStatus(status).phrase}"
    return with_security_headers(Response(body, line, headers, "application/json"))
