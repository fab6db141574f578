"""Routes for those who run the server."""

from flask import Blueprint, Response

from game.store import players
from game.web.answers import as_json
from game.web.session import current_session

routes = Blueprint("service", __name__)


@routes.get("/healthz")
def health() -> Response:
    """Whether the server can read its database."""
    players.load(current_session().store.database, "")
    return as_json({"status": "ok"})
