"""Reading a file of games: one record, or the list that "Download my games" gives."""

import json
from datetime import UTC, datetime
from typing import Any, NamedTuple

from game.engine.errors import Malformed
from game.engine.record import Record
from game.engine.spawn import METHODS
from game.reading.errors import Cause, Unreadable

#: The fields whose text means the same in any letter case. A seed's does not.
_USUAL_CASE = {"moves": str.upper, "spawn": str.lower, "started": str.upper}
#: The original 2048 keeps `gameState` in local storage, and `keepPlaying` in that.
_ORIGINAL_FIELDS = {"gamestate", "keepplaying"}


class Entry(NamedTuple):
    number: int  #: its place in the file, from 1
    record: Record
    started: float | None = None  #: None if the file gives no date that can be read


class RecordFile(NamedTuple):
    entries: list[Entry]
    is_list: bool
    secret: int = 0  #: games that are listed without moves
    beside: tuple[str, ...] = ()  #: ids of the games that this file's earlier parts gave


def read_file(data: bytes) -> RecordFile:
    """Raises Unreadable, with the cause. Whether the moves can be played is not checked."""
    content = _parse(data)
    fields = content if isinstance(content, dict) else {}
    if "games" in fields:
        return _read_list(fields["games"], fields.get("beside", []))
    if fields.keys() & {"start", "moves"}:
        return RecordFile([Entry(1, _read_record(fields, "the record"))], is_list=False)
    if fields.keys() & _ORIGINAL_FIELDS:
        raise Unreadable(Cause.ORIGINAL_SAVE, "a save of the original 2048 holds no moves")
    message = 'the file must hold one record, or an object with the list "games"'
    raise Unreadable(Cause.NOT_GAMES, message)


def _parse(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_in_usual_case)
    except json.JSONDecodeError as error:
        cause = Cause.DAMAGED if error.doc.lstrip().startswith("{") else Cause.NOT_GAMES
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(cause, f"the file is not whole JSON: {error.msg} ({place})") from None
    except UnicodeError:
        raise Unreadable(Cause.NOT_GAMES, "the file is not text in UTF-8 or UTF-16") from None
    except (ValueError, RecursionError):
        message = "the file holds a number or a nesting too large for a record"
        raise Unreadable(Cause.NOT_GAMES, message) from None


def _in_usual_case(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {name.lower(): value for name, value in pairs}
    for name, convert in _USUAL_CASE.items():
        if isinstance(fields.get(name), str):
            fields[name] = convert(fields[name])
    return fields


def _read_list(games: object, beside: object) -> RecordFile:
    if not isinstance(games, list):
        raise Unreadable(Cause.NOT_GAMES, '"games" must be a list')
    if not (isinstance(beside, list) and all(isinstance(one, str) for one in beside)):
        raise Unreadable(Cause.DAMAGED, '"beside" must be a list of ids')
    entries: list[Entry] = []
    for number, game in enumerate(games, 1):
        if not isinstance(game, dict) or "record" not in game:
            cause = Cause.DAMAGED if entries else Cause.NOT_GAMES
            raise Unreadable(cause, f"game {number} lacks the field 'record'")
        if game["record"] is not None:
            record = _read_record(game["record"], f"game {number}")
            if record.moves:  # an export also lists a game that was undone to its start
                entries.append(Entry(number, record, _read_date(game.get("started"))))
    if not entries:
        cause = Cause.UNFINISHED if games else Cause.NO_GAMES
        raise Unreadable(cause, "the file holds no record; a game gets one when it is finished")
    return RecordFile(entries, True, len(games) - len(entries), tuple(beside))


def _read_record(fields: object, which: str) -> Record:
    try:
        return Record.from_fields(fields)
    except Malformed as error:
        version = fields.get("version") if isinstance(fields, dict) else None
        cause = Cause.NEWER if type(version) is int and version > max(METHODS) else Cause.DAMAGED
        raise Unreadable(cause, f"{which}: {error}") from None


def _read_date(text: Any) -> float | None:
    try:
        moment = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
