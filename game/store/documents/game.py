"""A stored game. docs/architecture.md gives the invariants."""

import secrets
from datetime import date
from enum import StrEnum
from functools import cache
from hashlib import blake2b
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import astuple, replace

from game import Board, Position, Rules, Spawn
from game.engine.board import build
from game.engine.rules import SIZES
from game.store.documents import Count, Document
from game.store.errors import Damaged

#: Moves to a chunk. A move rewrites one chunk at most, however long the game, and an undo
#: replays less than one.
CHUNK = 64
ID_LENGTH = 12

_rules = cache(Rules)


class Standing(StrEnum):
    """What a game counts for. It only ever falls."""

    RANKED = "ranked"  #: the leaderboards, and all that a casual game does
    CASUAL = "casual"  #: Best, wins and progress
    PRACTICE = "practice"


class Unranked(StrEnum):
    """What took a game off the leaderboards. Of several, the first here is the one to name."""

    IMPORTED = "imported"
    PRACTICE = "practice"  #: the player chose its seed, its board or its position
    SECOND_ATTEMPT = "second_attempt"  #: on one day's board, by two players who have since merged
    LATE = "late"  #: its day's board closed, and showed its seed, before it had ended
    COACH = "coach"  #: a hint, a review or a practice copy
    OFFLINE = "offline"  #: the page dealt a tile
    UNDO = "undo"  #: which shows the player a coming tile


class Origin(StrEnum):
    """Who chose how a game begins."""

    SERVER = "server"
    SEED = "seed"
    BOARD = "board"
    DAILY = "daily"


class Challenge(Document, frozen=True):
    """The shared game that this one sets out to beat."""

    token: str  #: of its link
    score: Count


class Chunk(Document, frozen=True):
    """Moves from `number * CHUNK` on, and the board's powers and the score before them."""

    number: Count
    powers: bytes
    score: Count
    moves: Annotated[str, Meta(pattern="^[LRUD]*$", max_length=CHUNK)] = ""
    tiles: bytes = b""  #: those that moves brought with them, as the engine's `replay` takes them


class Earned(Document, frozen=True):
    """The most that a game has reached. No undo lowers any of it."""

    played: float  #: when it was last played
    score: Count = 0
    tile: Count = 0
    won: bool = False  #: the player made the goal tile, rather than being given it
    finished: bool = False

    def __or__(self, other: "Earned | None") -> "Earned":
        return Earned(*map(max, astuple(self), astuple(other))) if other else self


class Submission(Document, frozen=True):
    """An ending was offered to a leaderboard, or to a link's table."""

    time: float
    request: str = ""  #: a digest of its idempotency key and name, by which a repeat is known
    like_the_coach: bool = False  #: so the leaderboard refused it


class SavedGame(Document, frozen=True, kw_only=True):
    id: str
    size: int
    spawn: Spawn
    seed: str
    origin: Origin
    day: date | None = None  #: of a daily board
    challenge: Challenge | None = None
    started: float

    standing: Standing = Standing.RANKED
    marks: frozenset[Unranked] = frozenset()
    earned: Earned
    own_moves: Count = 0  #: all that were made in it, undone or not. A copy begins with none.
    #: These two are None in a game from before they were kept.
    seconds: float | None = None  #: played, leaving out pauses
    splits: dict[int, float] | None = None  #: `seconds` when each large tile was first made

    parent: str | None = None  #: the game that this is a copy of
    family: str | None = None  #: of a copy: the first game, which is no copy
    copies_earned: Earned | None = None  #: of that first game: the most among its copies

    listed: bool = False  #: in its player's history
    shared: bool = False  #: it has a link, so it never changes
    submission: Submission | None = None

    #: Digests of the latest requests that went on from it, whose moves may since have been undone.
    landed: tuple[str, ...] = ()
    seeded: bool = True  #: whether the seed dealt every tile that its moves have
    powers: bytes
    score: Count = 0
    moves: Count = 0
    ahead: Count = 0  #: undone moves that can be redone
    #: The one that the next move goes in. It overrides a stored chunk of the same number.
    chunk: Chunk

    def __post_init__(self) -> None:
        if not (
            self.size in SIZES
            and len(self.powers) == len(self.chunk.powers) == self.size**2
            and max(self.powers) < 48
            and self.chunk.number == self.moves // CHUNK
            and len(self.chunk.moves) >= self.moves % CHUNK
        ):
            raise Damaged("the game's fields contradict each other")

    @classmethod
    def opening(cls, position: Position, origin: Origin, now: float) -> Self:
        return cls(
            id=new_id(),
            size=position.rules.size,
            spawn=position.rules.spawn,
            seed=position.seed,
            origin=origin,
            started=now,
            earned=Earned(now, tile=position.board.top_tile),
            seconds=0,
            splits={},
            powers=position.board.powers,
            chunk=Chunk(0, position.board.powers, 0),
        )

    @property
    def rules(self) -> Rules:
        return _rules(self.size, self.spawn)

    @property
    def kind(self) -> str:
        return kind_of(self.size, self.spawn)

    @property
    def leaderboard(self) -> str:
        return leaderboard_of(self.size, self.spawn, self.day)

    @property
    def position(self) -> Position:
        return build(Position, (self.rules, self.seed, Board(self.powers), self.score, self.moves))

    @property
    def ended(self) -> bool:
        """A board that was stuck when it was given is no ending."""
        return self.moves > 0 and Board(self.powers).stuck

    @property
    def is_practice(self) -> bool:
        return self.standing is Standing.PRACTICE

    @property
    def imported(self) -> bool:
        return Unranked.IMPORTED in self.marks

    @property
    def is_daily_attempt(self) -> bool:
        """Whether it is its player's one attempt on its day's board."""
        others = Unranked.SECOND_ATTEMPT, Unranked.PRACTICE, Unranked.IMPORTED
        return bool(self.day) and not self.parent and self.marks.isdisjoint(others)

    @property
    def family_earned(self) -> Earned:
        """Of a first game: with its copies, since they count as one."""
        return self.earned | self.copies_earned

    @property
    def counts_for_progress(self) -> bool:
        """Whether it shows how well its player plays. One that was given up early does not."""
        earned = self.family_earned
        return not (self.parent or self.is_practice) and (earned.finished or earned.won)

    @property
    def likeness(self) -> str:
        """The same for equal games, whoever dealt their tiles, and seldom for others."""
        latest = self.chunk.moves[: self.moves % CHUNK]
        text = f"{self.kind} {self.powers.hex()} {self.score} {self.moves} {latest}"
        return blake2b(text.encode(), digest_size=6).hexdigest()

    def marked(self, mark: Unranked) -> Self:
        """Off the leaderboards, for this reason among any others."""
        falls_to = Standing.PRACTICE if mark is Unranked.PRACTICE else Standing.CASUAL
        standing = self.standing if self.is_practice else falls_to
        return replace(self, marks=self.marks | {mark}, standing=standing)

    def at(self, position: Position, chunk: Chunk, ahead: int = 0) -> Self:
        powers, score, moves = position.board.powers, position.score, position.moves
        return replace(self, powers=powers, score=score, moves=moves, chunk=chunk, ahead=ahead)


def new_id() -> str:
    return secrets.token_urlsafe(ID_LENGTH)[:ID_LENGTH]


@cache
def kind_of(size: int, spawn: Spawn) -> str:
    """What best scores and progress are kept apart by."""
    return f"{size}-{spawn}"


def leaderboard_of(size: int, spawn: Spawn, day: date | None) -> str:
    return f"daily-{day}" if day else kind_of(size, spawn)
