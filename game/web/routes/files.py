"""A player's games as a file."""

import json
from typing import Any

from flask import Blueprint, Response
from msgspec import Struct
from msgspec.structs import asdict

from game.play import exporting
from game.web import current
from game.web.answers import as_json
from game.web.openapi import describe
from game.web.summaries import Summary, summary

routes = Blueprint("files", __name__)

_EXPORT_COST = 100


class Recorded(Summary, kw_only=True):
    record: dict[str, Any] | None


class Export(Struct):
    games: list[Recorded]


@routes.get("/export")
@describe(Export)
def export() -> Response:
    """All of this player's games, each with its record unless its seed is still secret."""
    current.count_request(_EXPORT_COST)
    games = [
        Recorded(**asdict(summary(game)), record=json.loads(record.to_json()) if record else None)
        for game, record in exporting.all_games(current.visit())
    ]
    response = as_json(Export(games))
    response.headers["Content-Disposition"] = 'attachment; filename="2048-games.json"'
    return response
