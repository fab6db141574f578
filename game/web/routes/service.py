"""Routes for those who run the server or write programs for it."""

from typing import Any

from flask import current_app, request
from msgspec import Struct

from game.play import upkeep
from game.web import current, openapi
from game.web.views import Routes

routes = Routes("service")


class Health(Struct):
    status: str


@routes.get("/healthz")
def health() -> Health:
    """Whether the server can store a move."""
    upkeep.check_health(current.parts().database)
    return Health("ok")


@routes.get("/openapi.json", slow=True)
def description() -> dict[str, Any]:
    """This description."""
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    return openapi.document(app, request.script_root)
