"""Routes for those who run the server or write programs for it."""

from typing import Any

from flask import Blueprint, Response, current_app, request
from msgspec import Struct

from game.play import upkeep
from game.web import current, openapi
from game.web.answers import as_json
from game.web.openapi import describe

routes = Blueprint("service", __name__)


class Health(Struct):
    status: str


@routes.get("/healthz")
@describe(Health)
def health() -> Response:
    """Whether the server can read its database."""
    upkeep.check_health(current.parts().database)
    return as_json(Health("ok"))


@routes.get("/openapi.json")
@describe(dict[str, Any])
def description() -> Response:
    """This description."""
    return as_json(openapi.document(current_app, request.script_root))
