"""The documents of format 0008, as far as the upgrade reads them."""

from typing import Any

import msgspec
from msgspec import Struct

#: What reading a damaged document raises.
UNREADABLE = (msgspec.DecodeError, LookupError, RecursionError, TypeError, ValueError)


class Chunk(Struct, omit_defaults=True):
    number: int
    powers: bytes
    score: int
    moves: str = ""


class Fork(Struct):
    parent: str  #: the key of the ending that the line was undone from
    chunk: int  #: the first that is the line's own. It shared those before.


class Submission(Struct):
    name: str
    key: str
    time: float


class Line(Struct, kw_only=True):
    type: str  #: "open" or "ending"
    key: str  #: under which its chunks, review and entry were stored
    id: str
    started: float
    fork: Fork | None = None
    powers: bytes
    score: int = 0
    moves: int = 0
    ahead: int = 0
    chunk: Chunk
    facts: frozenset[str] = frozenset()
    token: str = ""
    submission: Submission | None = None


class Challenge(Struct):
    token: str
    score: int


class Origin(Struct):
    type: str  #: "dealt", "practice" or "imported"
    day: str | None = None
    opening: str = "seed"
    challenge: Challenge | None = None


class Game(Struct, kw_only=True):
    id: str
    size: int
    spawn: str
    seed: str
    origin: Origin
    facts: frozenset[str] = frozenset()
    line: Line
    others: tuple[Line, ...] = ()
    aliases: tuple[str, ...] = ()


class PutAside(Struct):
    id: str
    score: int


class Totals(Struct):
    games: int = 0
    won: int = 0
    moves: int = 0
    aided_wins: int = 0


class Receipt(Struct):
    key: str
    request: str
    dirs: int = 0
    steps: int = 0


class Profile(Struct, kw_only=True):
    rev: int
    game: Game
    best: dict[str, int] = {}
    best_tile: dict[str, int] = {}
    played: bool = False
    last_move: str | None = None
    previous: PutAside | None = None
    best_abandoned: PutAside | None = None
    streak: dict[str, Any] | None = None
    dropped: Totals | None = None
    lessons: dict[str, int] = {}
    receipt: Receipt | None = None
