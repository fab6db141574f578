"""Reading a file of games: one record, or the list that "Download my games" gives."""

import json
from typing import Any, NamedTuple

from game.engine.errors import Malformed
from game.engine.record import Record

#: The fields whose text means the same in any letter case. A seed's does not.
_USUAL_CASE = {"moves": str.upper, "spawn": str.lower}


class RecordFile(NamedTuple):
    records: list[Record | None]  #: None for a listed game whose seed was still secret
    is_list: bool


def read_file(data: bytes) -> RecordFile:
    """Raises Malformed, with the cause. Whether the moves can be played is not checked."""
    try:
        content = json.loads(data, object_pairs_hook=_in_usual_case)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"the file is not whole JSON: {error.msg} ({place})") from None
    except UnicodeError:
        raise Malformed("the file is not text in UTF-8 or UTF-16") from None
    except (ValueError, RecursionError):
        raise Malformed("the file holds a number or a nesting too large for a record") from None
    if not isinstance(content, dict):
        raise Malformed('the file must hold one record, or an object with the list "games"')
    if "games" not in content:
        return RecordFile([Record.from_fields(content)], is_list=False)
    if not isinstance(content["games"], list):
        raise Malformed('"games" must be a list')
    records = [_listed_record(number, game) for number, game in enumerate(content["games"], 1)]
    return RecordFile(records, is_list=True)


def _in_usual_case(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {name.lower(): value for name, value in pairs}
    for name, convert in _USUAL_CASE.items():
        if isinstance(fields.get(name), str):
            fields[name] = convert(fields[name])
    return fields


def _listed_record(number: int, game: object) -> Record | None:
    if not isinstance(game, dict) or "record" not in game:
        raise Malformed(f"game {number} lacks the field 'record'")
    try:
        return None if game["record"] is None else Record.from_fields(game["record"])
    except Malformed as error:
        raise Malformed(f"game {number}: {error}") from None
