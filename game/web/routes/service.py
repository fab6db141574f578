"""Routes for those who run the server or write programs for it."""

from typing import Any

from flask import Blueprint, Response, current_app, request
from msgspec import Struct

from game.store import players
from game.web import openapi
from game.web.answers import as_json
from game.web.openapi import describe
from game.web.session import current_session

routes = Blueprint("service", __name__)


class Health(Struct):
    status: str


@routes.get("/healthz")
@describe(Health)
def health() -> Response:
    """Whether the server can read its database."""
    players.load(current_session().store.database, "")
    return as_json(Health("ok"))


@routes.get("/openapi.json")
@describe(dict[str, Any])
def description() -> Response:
    """This description."""
    return as_json(openapi.document(current_app, request.script_root))
