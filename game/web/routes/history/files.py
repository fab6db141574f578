"""Games as files: taking one's own away, and bringing any in."""

import json
from typing import Any, Self

from flask import Response, after_this_request, request
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from game.play.history import exporting, importing
from game.reading.large_file import read_politely
from game.serving.request_body import BODY
from game.web import current
from game.web.answers import Summary, summary
from game.web.bodies import Body
from game.web.views import Routes

routes = Routes("files")

_FILE_COST = 100


class Recorded(Summary, kw_only=True):
    record: dict[str, Any] | None


class Export(Struct):
    games: list[Recorded]


class File(Body, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """One record, or the answer of GET /export."""

    version: int | UnsetType = UNSET
    rules: dict[str, Any] | UnsetType = UNSET
    start: dict[str, Any] | UnsetType = UNSET
    moves: str | UnsetType = UNSET
    games: list[dict[str, Any]] | UnsetType = UNSET
    beside: list[str] | UnsetType = UNSET

    @classmethod
    def read(cls) -> Self:
        return cls()  # this only describes it; `read_file` is more forgiving


class Imported(Summary, kw_only=True):
    """The file's first game, and what became of them all."""

    added: int
    known: int
    secret: int
    dropped: int
    left: int
    games: list[Summary] | UnsetType = UNSET


@routes.get("/export")
def export() -> Export:
    """All of this player's games, each with its record unless its seed is still secret."""
    current.count_request(_FILE_COST)
    games = [
        Recorded(**asdict(summary(game)), record=json.loads(record.to_json()) if record else None)
        for game, record in exporting.all_games(current.visit())
    ]
    after_this_request(_as_download)
    return Export(games)


def _as_download(response: Response) -> Response:
    response.headers["Content-Disposition"] = 'attachment; filename="2048-games.json"'
    return response


@routes.post("/import")
def import_games(body: File) -> Imported:
    """Add a record, or the games of an export, to the history. They are never ranked."""
    current.count_request(_FILE_COST)
    limits, address, data = current.parts().limits, request.remote_addr or "", request.environ[BODY]
    with importing.turn():
        limits.count_upload(address, len(data))
        file, visit = read_politely(data), current.visit()
        limits.count_import(address, importing.bytes_to_store(file))
        current.count_if_newcomer(visit)
        done = importing.add_games(visit, file)
    games = [summary(game) for game in done.games]
    return Imported(
        **asdict(games[0]),
        added=done.added,
        known=done.known,
        secret=file.secret,
        dropped=done.dropped,
        left=done.left,
        games=games if file.is_list else UNSET,
    )
