"""Games as files: taking one's own away, and bringing any in."""

import json
from typing import Any, Self, cast

import msgspec
from flask import Response, after_this_request, request
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from game.play.history import exporting, importing
from game.serving.request_body import BODY
from game.web import current
from game.web.answers import Summary, summary
from game.web.bodies import Body
from game.web.views import Routes

routes = Routes("files")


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


@routes.get("/export", slow=True)
def export() -> Export:
    """All of this player's games, each with its record unless its seed is still secret."""
    games = exporting.all_games(current.visit(), _encoded)
    after_this_request(_as_download)
    return Export(cast(list[Recorded], [msgspec.Raw(game) for game in games]))


def _encoded(exported: exporting.Exported) -> bytes:
    game, record = exported
    fields = json.loads(record.to_json()) if record else None
    return msgspec.json.encode(Recorded(**asdict(summary(game)), record=fields))


def _as_download(response: Response) -> Response:
    response.headers["Content-Disposition"] = 'attachment; filename="2048-games.json"'
    return response


@routes.post("/import", slow=True)
def import_games(body: File) -> Imported:
    """Add a record, or the games of an export, to the history. They are never ranked."""
    visit = current.visit()
    file = importing.check(visit, request.environ[BODY])
    current.parts().limits.count_import(request.remote_addr or "", file.bytes_to_store)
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
