"""Reading a file of games: one record, or the list that "Download my games" gives.

A file may be large, and anyone can send one. So it is parsed into types, which stops at the first
wrong value and builds nothing for what we have no use for.
"""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from game import Board, Malformed, Record, Rules
from game.engine.rules import spawn_rule
from game.engine.spawn import METHODS
from game.reading.errors import Cause, Unreadable

#: Of a starting board as JSON. The largest, however it is indented, takes far less.
_LONGEST_BOARD = 16 * 1024
_NAME_WITH_CAPITALS = re.compile(r'"[a-z]{0,10}+[A-Z][A-Za-z]{0,10}+"(?=\s*+:)')


class Entry(NamedTuple):
    number: int  #: its place in the file, from 1
    record: Record
    started: float | None = None  #: None if the file gives no date that can be read


class RecordFile(NamedTuple):
    entries: list[Entry]
    is_list: bool
    secret: int = 0  #: games that are listed without moves
    beside: tuple[str, ...] = ()  #: ids of the games that this file's earlier parts gave


class _Rules(Struct):
    size: int
    spawn: str


class _Start(Struct):
    seed: str
    board: Raw


class _Version(Struct):
    version: int


class _Record(Struct):
    rules: _Rules
    start: _Start
    moves: str


class _Listed(Struct, gc=False):
    record: Raw
    started: Raw = Raw()


class _File(Struct):
    """Enough to tell what a file is. A Raw is empty if its field is missing."""

    games: list[_Listed] | UnsetType = UNSET
    beside: tuple[Annotated[str, Meta(min_length=12)], ...] = ()
    start: Raw = Raw()
    moves: Raw = Raw()
    #: The original 2048 keeps `gameState` in local storage, and `keepPlaying` in that.
    gamestate: Raw = Raw()
    keepplaying: Raw = Raw()


def read_file(data: bytes) -> RecordFile:
    """Raises Unreadable, with the cause. Whether the moves can be played is not checked."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise Unreadable(Cause.NOT_GAMES, "the file is not text in UTF-8 or UTF-16") from None
    text = _NAME_WITH_CAPITALS.sub(lambda name: name[0].lower(), text)
    wanted = 'the file must hold one record, or an object with the list "games"'
    try:
        file = msgspec.json.decode(text, type=_File)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Unreadable(Cause.NOT_GAMES, f"{wanted}: {error}") from None
    except msgspec.DecodeError as error:
        cause = Cause.DAMAGED if text.lstrip().startswith("{") else Cause.NOT_GAMES
        raise Unreadable(cause, f"the file is not whole JSON: {error}") from None
    if file.games is not UNSET:
        return _read_list(file.games, file.beside)
    if file.start or file.moves:
        return RecordFile([Entry(1, _read_record(text, "the record"))], is_list=False)
    if file.gamestate or file.keepplaying:
        raise Unreadable(Cause.ORIGINAL_SAVE, f"a save of the original 2048 has no moves; {wanted}")
    raise Unreadable(Cause.NOT_GAMES, wanted)


def _read_list(games: list[_Listed], beside: tuple[str, ...]) -> RecordFile:
    entries: list[Entry] = []
    for number, game in enumerate(games, 1):
        if game.record != Raw(b"null"):
            record = _read_record(game.record, f"game {number}")
            if record.moves:  # an export also lists a game that was undone to its start
                entries.append(Entry(number, record, _read_date(game.started)))
    if not entries:
        cause = Cause.UNFINISHED if games else Cause.NO_GAMES
        raise Unreadable(cause, "the file holds no record; a game gets one when it is finished")
    return RecordFile(entries, True, len(games) - len(entries), beside)


def _read_record(text: str | Raw, which: str) -> Record:
    try:
        version = msgspec.json.decode(text, type=_Version).version
        if version > max(METHODS):
            raise Unreadable(Cause.NEWER, f"{which} has version {version}, from a newer twenty48")
        found = msgspec.json.decode(text, type=_Record)
        rules = Rules(found.rules.size, spawn_rule(found.rules.spawn.lower()), version)
        board = _read_board(found.start.board)
        return Record(rules, found.start.seed, board, found.moves.upper(), version)
    except Unreadable:
        raise
    except (msgspec.DecodeError, Malformed) as error:
        raise Unreadable(Cause.DAMAGED, f"{which}: {error}") from None


def _read_board(text: Raw) -> Board | None:
    if len(text) > _LONGEST_BOARD:
        raise Malformed("board must be a list of 3 to 8 rows")
    rows = msgspec.json.decode(text, type=list[list[int]] | None)
    return None if rows is None else Board.from_rows(rows)


def _read_date(text: Raw) -> float | None:
    try:
        moment = datetime.fromisoformat(msgspec.json.decode(text, type=str).upper())
    except (msgspec.DecodeError, ValueError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
