"""Reading a file of games: one record, or the list that "Download my games" gives.

A file may be large, and anyone can send one. So it is parsed into types, which stops at the first
wrong value and builds nothing for what we have no use for.
"""

import json
import re
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import astuple

from game import Board, Malformed, Record, Rules
from game.engine.record import VERSIONS
from game.engine.rules import spawn_rule
from game.reading.download import Download, Listed, Player
from game.reading.errors import Cause, Unreadable

#: Of a starting board as JSON. The largest, however it is indented, takes far less.
_LONGEST_BOARD = 16 * 1024
_NAME_WITH_CAPITALS = re.compile(r'"[a-z_]{0,16}+[A-Z][A-Za-z_]{0,16}+"(?=\s*+:)')


class Entry(NamedTuple):
    number: int  #: its place in the file, from 1
    record: Record
    listed: Listed = Listed(Raw())  #: what a download says of it
    #: None where the file gives no date that can be read.
    started: float | None = None
    played: float | None = None


class RecordFile(NamedTuple):
    entries: list[Entry]
    is_list: bool
    secret: int = 0  #: games that are listed without moves
    player: Player = Player()


class _Rules(Struct):
    size: int
    spawn: str


class _Start(Struct):
    board: Raw
    seed: str | None = None


class _Version(Struct):
    version: int


class _Record(Struct):
    rules: _Rules
    start: _Start
    moves: str
    tiles: str = ""


class _Game(Struct, gc=False):
    record: Raw


class _File(Struct):
    """Enough to tell what a file is. A Raw is empty if its field is missing."""

    games: list[_Game] | UnsetType = UNSET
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
        return _read_download(text)
    if file.start or file.moves:
        record = _read_record(text, "the record")
        if not record.moves:
            raise Unreadable(Cause.DAMAGED, "the record cannot be replayed: it has no moves")
        return RecordFile([Entry(1, record)], is_list=False)
    if file.gamestate or file.keepplaying:
        raise Unreadable(Cause.ORIGINAL_SAVE, f"a save of the original 2048 has no moves; {wanted}")
    raise Unreadable(Cause.NOT_GAMES, wanted)


def _read_download(text: str) -> RecordFile:
    try:
        games, player = astuple(msgspec.json.decode(text, type=Download))
    except msgspec.ValidationError as error:
        raise Unreadable(Cause.DAMAGED, f"the download has a wrong value: {error}") from None
    entries: list[Entry] = []
    for number, game in enumerate(games, 1):
        if game.record != Raw(b"null"):
            record = _read_record(game.record, f"game {number}")
            if record.moves or game.earned:  # what was undone to its start may have earned much
                dates = _read_date(game.started), _read_date(game.played)
                entries.append(Entry(number, record, game, *dates))
    if not entries and player == Player():
        cause = Cause.UNFINISHED if games else Cause.NO_GAMES
        raise Unreadable(cause, "the file holds no record of a game")
    return RecordFile(entries, True, len(games) - len(entries), player)


def _read_record(text: str | Raw, which: str) -> Record:
    try:
        version = msgspec.json.decode(text, type=_Version).version
        if version > max(VERSIONS):
            raise Unreadable(Cause.NEWER, f"{which} has version {version}, from a newer twenty48")
        found = msgspec.json.decode(text, type=_Record)
        rules = Rules(found.rules.size, spawn_rule(found.rules.spawn.lower()))
        board, tiles = _read_board(found.start.board), bytes.fromhex(found.tiles)
        record = Record(rules, found.start.seed, board, found.moves.upper(), tiles)
        if record.version != version:
            raise Malformed(f"it says version {version}; 1 has a seed, and 2 lists its tiles")
        return record
    except Unreadable:
        raise
    except (msgspec.DecodeError, ValueError) as error:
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
