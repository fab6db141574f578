"""Games as files: taking one's own away, and bringing any in."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, cast

import msgspec
from flask import Response, request
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import asdict
from werkzeug.wsgi import FileWrapper

from game.play import slow_reading
from game.play.draft import Draft
from game.play.history import exporting, importing
from game.reading import download
from game.serving.request_body import BODY
from game.store.documents.game import SavedGame
from game.web import current
from game.web.answers import Summary, summary
from game.web.bodies import Body
from game.web.views import Routes

routes = Routes("files")


class Recorded(Summary, kw_only=True):
    record: dict[str, Any] | None


class Export(Struct):
    player: download.Player
    games: list[Recorded]


class File(Body, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """One record, or the answer of GET /export."""

    version: int | UnsetType = UNSET
    rules: dict[str, Any] | UnsetType = UNSET
    start: dict[str, Any] | UnsetType = UNSET
    moves: str | UnsetType = UNSET
    tiles: str | UnsetType = UNSET
    player: dict[str, Any] | UnsetType = UNSET
    games: list[dict[str, Any]] | UnsetType = UNSET

    @classmethod
    def read(cls) -> Self:
        return cls()  # this only describes it; `read_file` is more forgiving


class Imported(Summary, kw_only=True):
    """The file's first game, or if it has none the one in play, and what became of them all."""

    added: int
    known: int
    secret: int
    games: list[Summary] | UnsetType = UNSET


class _SentOnce(FileWrapper):
    """Closed at its end, since not every caller of a WSGI application closes its answer."""

    def __next__(self) -> bytes:
        try:
            return super().__next__()
        except StopIteration:
            self.close()
            raise


@routes.get("/export", slow=True)
def export() -> Export:
    """All that this player has earned, and every game with its record. It holds no secret seed."""
    # By way of a file, which is sent at the browser's pace and is gone once it is closed.
    with TemporaryDirectory(prefix="twenty48-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "2048-games.json")
        slow_reading.run(current.caller(), _write_export, path)
        response = Response(_SentOnce(path.open("rb")), direct_passthrough=True)
        response.content_length, response.mimetype = path.stat().st_size, "application/json"
    response.headers.set("Content-Disposition", "attachment", filename=path.name)
    return cast(Export, response)


def _write_export(draft: Draft, path: Path) -> None:
    """A game to a line, so that a text editor can open it."""
    with path.open("wb") as file:
        file.write(b'{"player":%s,"games":[' % msgspec.json.encode(exporting.player(draft)))
        for number, (game, record) in enumerate(exporting.all_games(draft)):
            written = cast(dict[str, Any], Raw(record.to_json() if record else "null"))
            file.write(b",\n" if number else b"\n")
            file.write(msgspec.json.encode(Recorded(**asdict(summary(game)), record=written)))
        file.write(b"\n]}\n")


@routes.post("/import", slow=True)
def import_games(body: File) -> Imported:
    """Add a record to the history, or all that a download holds. No such game is ranked."""
    caller = current.caller()
    current.count_if_newcomer(caller)
    done = importing.open_file(caller, request.environ[BODY], _summaries)
    return Imported(
        **asdict(summary(done.first or caller.draft().game)),
        added=done.added,
        known=done.known,
        secret=done.secret,
        games=cast(list[Summary], Raw(done.games)) if done.games else UNSET,
    )


def _summaries(games: list[SavedGame]) -> bytes:
    return msgspec.json.encode([summary(game) for game in games])
