"""What is stored as JSON.

A field added later needs a default, so that older rows open. A field or a choice that this
release does not know shows that a newer one wrote the row.
"""

from datetime import date
from enum import StrEnum
from functools import cache
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game import Board, Position, Rules, Spawn
from game.engine.rules import SIZES
from game.engine.spawn import METHODS
from game.store.errors import Damaged, TooNew

#: Moves to a chunk. A move rewrites one chunk at most, however long the game, and an undo
#: replays less than one.
CHUNK = 64

Count = Annotated[int, Meta(ge=0)]

_rules = cache(Rules)


class Document(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Unknown fields are refused, because saving the document again would drop them.

    A field at its default is not stored, so a released default can never change.
    """


class Origin(StrEnum):
    """Who chose how a game begins."""

    SERVER = "server"
    SEED = "seed"
    BOARD = "board"
    DAILY = "daily"


class Chunk(Document, frozen=True):
    """Moves from `number * CHUNK` on, and the board's powers and the score before them."""

    number: Count
    powers: bytes
    score: Count
    moves: Annotated[str, Meta(pattern="^[LRUD]*$", max_length=CHUNK)] = ""


class Submission(Document, frozen=True):
    name: str
    key: str  #: the request's Idempotency-Key
    time: float


class Challenge(Document, frozen=True):
    """The shared game that this one sets out to beat."""

    token: str  #: of its link
    score: Count


class SavedGame(Document, frozen=True, kw_only=True):
    id: str
    method: int = 1  #: of spawning
    size: int
    spawn: Spawn
    seed: str
    origin: Origin
    day: date | None = None  #: of a daily game
    started: float
    powers: bytes
    score: Count = 0
    moves: Count = 0
    ahead: Count = 0  #: undone moves that can be redone
    undone: bool = False  #: whether a move was ever undone
    hinted: bool = False  #: whether the coach has had a say in it
    began_won: bool = False  #: whether its given board held the goal already
    late: bool = False  #: whether a move was made after its day's board had closed
    second_attempt: bool = False  #: whether a merge brought in another game on its day's board
    #: After an undo of the last move: the id under which the game is kept as it ended.
    continues: str = ""
    copy_of_shared: bool = False  #: whether that ending is public, seed and all
    kept_ending: bool = False  #: whether this is such an ending, and the game went on under its id
    imported: bool = False  #: whether it came from a file
    challenge: Challenge | None = None
    token: str = ""  #: of its public replay
    verified: Count = 0  #: moves replayed so far toward a submission
    submission: Submission | None = None
    #: The one that the next move goes in. It overrides a stored chunk of the same number.
    chunk: Chunk = field(name="page")

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise TooNew(f"a stored game has spawn method {self.method}, from a newer twenty48")
        cells = self.size**2
        if not (
            self.size in SIZES
            and len(self.powers) == len(self.chunk.powers) == cells
            and max(self.powers) < 48
            and self.chunk.number == self.moves // CHUNK
            and len(self.chunk.moves) >= self.moves % CHUNK
        ):
            raise ValueError("the game's fields contradict each other")

    @property
    def rules(self) -> Rules:
        return _rules(self.size, self.spawn, self.method)

    @property
    def position(self) -> Position:
        return Position(self.rules, self.seed, Board(self.powers), self.score, self.moves)

    def at(self, position: Position, chunk: Chunk) -> "SavedGame":
        """This game at another position, with nothing to redo."""
        powers, score, moves = position.board.powers, position.score, position.moves
        return replace(self, powers=powers, score=score, moves=moves, ahead=0, chunk=chunk)

    @property
    def played(self) -> bool:
        return bool(self.moves or self.ahead)

    @property
    def finished(self) -> bool:
        """Played to its end. A given board that was stuck from the start is not."""
        return self.moves > 0 and self.position.over

    @property
    def kind(self) -> str:
        """What best scores are kept apart by."""
        return f"{self.size}-{self.spawn}"


class Receipt(Document, frozen=True):
    """The latest change, so that a repeat of its request gets the same answer."""

    key: str
    request: str  #: a digest of what was asked
    dirs: Count = 0  #: how many directions it held
    steps: Count = 0  #: how many of them changed the board


class Previous(Document, frozen=True):
    """A played game that was put aside."""

    id: str
    score: Count


class Attempt(Document, frozen=True):
    """Only rows from the first release hold one. See `daily.attempt`."""

    day: date
    id: str


class Streak(Document, frozen=True):
    last: date
    days: Count


class Totals(Document, frozen=True):
    games: Count = 0
    won: Count = 0
    moves: Count = 0


class Progress(Document, frozen=True, kw_only=True):
    """All that a player's own row holds."""

    rev: Count
    game: SavedGame
    best: dict[str, Count] = {}  #: by kind of game
    best_tile: dict[str, Count] = {}  #: likewise
    played: bool = False  #: whether they have ever moved
    last_move: date | None = None
    room: int = 1  #: the bounds on kept games and puzzles are multiplied by this after a merge
    previous: Previous | None = None
    #: An earlier game than `previous`, if that one was hardly begun.
    worthier: Previous | None = None
    daily: Attempt | None = None
    streak: Streak | None = None
    dropped: Totals = Totals()  #: of games that are no longer kept
    receipt: Receipt | None = None


class Puzzle(Document, frozen=True, kw_only=True):
    """A board on which the player went wrong."""

    id: str
    powers: Annotated[bytes, Meta(min_length=16, max_length=16)]
    spawn: Spawn
    cost: int  #: of the mistake, in points
    added: float
    due: date | None  #: None once it has retired
    answers: Count = 0  #: how many of its showings have been answered
    solved: Count = 0  #: right answers since the last wrong one


Stored = TypeVar("Stored", bound=Struct)

encode = msgspec.json.encode

_UNKNOWN_TO_US = ("Object contains unknown field", "Invalid enum value")


def decode(data: bytes, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, TypeError, ValueError, RecursionError) as error:
        if str(error).startswith(_UNKNOWN_TO_US):
            raise TooNew(f"a stored {kind.__name__} is from a newer twenty48") from None
        # The decoder's own words may quote the data, and with it a seed.
        raise Damaged(f"unreadable {kind.__name__} ({type(error).__name__})") from None
