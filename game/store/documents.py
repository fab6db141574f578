"""What is stored as JSON. A field added later needs a default, so that older rows open."""

from datetime import date
from enum import StrEnum
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game import Board, Position, Rules, Spawn
from game.engine.rules import SIZES
from game.engine.spawn import VERSION
from game.store.errors import Damaged

#: Moves to a page. A move rewrites one page at most, however long the game, and an undo
#: replays less than one.
PAGE = 64

Count = Annotated[int, Meta(ge=0)]

_RULES = {(size, spawn): Rules(size, spawn) for size in SIZES for spawn in Spawn}


class Origin(StrEnum):
    """Who chose how a game begins."""

    SERVER = "server"
    SEED = "seed"
    BOARD = "board"
    DAILY = "daily"


class Page(Struct, frozen=True):
    """Moves from `number * PAGE` on, and the board's powers and the score before them."""

    number: Count
    powers: bytes
    score: Count
    moves: Annotated[str, Meta(pattern="^[LRUD]*$", max_length=PAGE)] = ""


class Submission(Struct, frozen=True):
    name: str
    key: str  #: the request's Idempotency-Key
    time: float


class SavedGame(Struct, frozen=True, kw_only=True):
    id: str
    method: int = VERSION  #: of spawning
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
    token: str = ""  #: of its public replay
    verified: Count = 0  #: moves replayed so far toward a submission
    submission: Submission | None = None
    page: Page  #: the one that the next move goes on; it overrides a stored page of its number

    def __post_init__(self) -> None:
        cells = self.size**2
        if not (
            self.method == VERSION
            and self.size in SIZES
            and len(self.powers) == len(self.page.powers) == cells
            and max(self.powers) < 48
            and self.page.number == self.moves // PAGE
            and len(self.page.moves) >= self.moves % PAGE
        ):
            raise ValueError("the game's fields contradict each other")

    @property
    def rules(self) -> Rules:
        return _RULES[self.size, self.spawn]

    @property
    def position(self) -> Position:
        return Position(self.rules, self.seed, Board(self.powers), self.score, self.moves)

    def at(self, position: Position, page: Page) -> "SavedGame":
        """This game at another position, with nothing to redo."""
        powers, score, moves = position.board.powers, position.score, position.moves
        return replace(self, powers=powers, score=score, moves=moves, ahead=0, page=page)

    @property
    def played(self) -> bool:
        return bool(self.moves or self.ahead)

    @property
    def ranked(self) -> bool:
        return self.counts_for_best and not self.undone

    @property
    def counts_for_best(self) -> bool:
        return self.origin in (Origin.SERVER, Origin.DAILY) and not self.hinted

    @property
    def kind(self) -> str:
        """What best scores are kept apart by."""
        return f"{self.size}-{self.spawn}"


class Receipt(Struct, frozen=True):
    """The latest change, so that a repeat of its request gets the same answer."""

    key: str
    request: str  #: a digest of what was asked
    dirs: Count = 0  #: how many directions it held
    steps: Count = 0  #: how many of them changed the board


class Previous(Struct, frozen=True):
    """The last played game that was put aside."""

    id: str
    score: Count


class Attempt(Struct, frozen=True):
    """The player's one game on a day's board."""

    day: date
    id: str


class Streak(Struct, frozen=True):
    last: date
    days: Count


class Totals(Struct, frozen=True):
    games: Count = 0
    won: Count = 0
    moves: Count = 0


class Player(Struct, frozen=True, kw_only=True):
    rev: Count
    game: SavedGame
    best: dict[str, Count] = {}  #: by kind of game
    played: bool = False  #: whether they have ever moved
    previous: Previous | None = None
    daily: Attempt | None = None
    streak: Streak | None = None
    dropped: Totals = Totals()  #: of games that are no longer kept
    receipt: Receipt | None = None


Document = TypeVar("Document", bound=Struct)

encode = msgspec.json.encode


def decode(data: bytes, kind: type[Document]) -> Document:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, TypeError, ValueError, RecursionError) as error:
        # The decoder's own words may quote the data, and with it a seed.
        raise Damaged(f"unreadable {kind.__name__} ({type(error).__name__})") from None
