"""A game, the facts about it, and its lines of moves. docs/architecture.md gives the invariants."""

import secrets
from datetime import date
from enum import StrEnum
from functools import cache
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from game import Board, Position, Rules, Spawn
from game.engine.board import build
from game.engine.rules import SIZES
from game.engine.spawn import METHODS
from game.store.documents import Count, Document
from game.store.errors import Damaged, TooNew

#: Moves to a chunk. A move rewrites one chunk at most, however long the game, and an undo
#: replays less than one.
CHUNK = 64
#: Of a game's id. The ids of its later lines begin with it, so they need not be stored to resolve.
ID_LENGTH = 12

_rules = cache(Rules)


class Fact(StrEnum):
    """Something that has happened to a game, and is never forgotten."""

    UNDO = "undo"
    HELP = "help"  #: a hint or a review
    SHARED = "shared"  #: an ending has a link, which shows the seed
    LATE = "late"  #: a move was made after its day's board had closed
    SECOND_ATTEMPT = "second_attempt"  #: a join brought in another game on its day's board


class Opening(StrEnum):
    """What a game began from."""

    SEED = "seed"
    BOARD = "board"
    WON_BOARD = "won_board"  #: which held the goal already


class Challenge(Document, frozen=True):
    """The shared game that this one sets out to beat."""

    token: str  #: of its link
    score: Count


class Dealt(Document, frozen=True, tag="dealt"):
    """The server chose the seed."""

    day: date | None = None  #: of a daily game


class Practice(Document, frozen=True, tag="practice"):
    """The player chose the seed or the board."""

    opening: Opening
    challenge: Challenge | None = None


class Imported(Document, frozen=True, tag="imported"):
    opening: Opening


Origin = Dealt | Practice | Imported


class Chunk(Document, frozen=True):
    """Moves from `number * CHUNK` on, and the board's powers and the score before them."""

    number: Count
    powers: bytes
    score: Count
    moves: Annotated[str, Meta(pattern="^[LRUD]*$", max_length=CHUNK)] = ""


class Fork(Document, frozen=True):
    """Where a line leaves the ending that it was undone from."""

    parent: str  #: that ending's key
    chunk: Count  #: the first that is the line's own. It shares those before.


class Submission(Document, frozen=True):
    """An ending was offered to a leaderboard, or to a link's table."""

    name: str
    key: str  #: the request's Idempotency-Key
    time: float


class _Line(Document, frozen=True, kw_only=True):
    key: str  #: under which its chunks, review and entry are stored
    id: str  #: by which the API knows it. Unlike the key, it can pass to another line.
    started: float
    fork: Fork | None = None
    powers: bytes
    score: Count = 0
    moves: Count = 0
    #: The one that the next move goes in. It overrides a stored chunk of the same number.
    chunk: Chunk


class OpenLine(_Line, frozen=True, kw_only=True, tag="open"):
    ahead: Count = 0  #: undone moves that can be redone


class Ending(_Line, frozen=True, kw_only=True, tag="ending"):
    """A line that is over. Its moves, score and facts never change."""

    facts: frozenset[Fact] = frozenset()  #: the game's, at that moment
    token: str = ""  #: of its link for friends. Set once it is public, as an entry makes it too.
    verified: Count = 0  #: unused, but stored by releases that checked a score in slices
    submission: Submission | None = None


Line = OpenLine | Ending


class SavedGame(Document, frozen=True, kw_only=True):
    """A whole game, seen from one of its lines. Its position, score and moves are that line's."""

    id: str
    method: int = 1  #: of spawning
    size: int
    spawn: Spawn
    seed: str
    origin: Origin
    facts: frozenset[Fact] = frozenset()
    line: Line
    others: tuple[Line, ...] = ()
    aliases: tuple[str, ...] = ()  #: ids that its lines had before format 0007

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise TooNew(f"a stored game has spawn method {self.method}, from a newer twenty48")
        line = self.line
        if not (
            self.size in SIZES
            and len(line.powers) == len(line.chunk.powers) == self.size**2
            and max(line.powers) < 48
            and line.chunk.number == line.moves // CHUNK
            and len(line.chunk.moves) >= line.moves % CHUNK
        ):
            raise Damaged("the game's fields contradict each other")

    @classmethod
    def opening(cls, position: Position, origin: Origin, started: float) -> Self:
        game_id, powers = secrets.token_urlsafe(ID_LENGTH)[:ID_LENGTH], position.board.powers
        chunk = Chunk(0, powers, 0)
        return cls(
            id=game_id,
            method=position.rules.method,
            size=position.rules.size,
            spawn=position.rules.spawn,
            seed=position.seed,
            origin=origin,
            line=OpenLine(key=game_id, id=game_id, started=started, powers=powers, chunk=chunk),
        )

    @property
    def rules(self) -> Rules:
        return _rules(self.size, self.spawn, self.method)

    @property
    def kind(self) -> str:
        return kind_of(self.size, self.spawn)

    @property
    def day(self) -> date | None:
        return self.origin.day if isinstance(self.origin, Dealt) else None

    @property
    def challenge(self) -> Challenge | None:
        return self.origin.challenge if isinstance(self.origin, Practice) else None

    @property
    def imported(self) -> bool:
        return isinstance(self.origin, Imported)

    @property
    def began_from(self) -> Opening:
        return Opening.SEED if isinstance(self.origin, Dealt) else self.origin.opening

    def noting(self, fact: Fact) -> Self:
        return replace(self, facts=self.facts | {fact})

    def has(self, fact: Fact) -> bool:
        """An ending has the facts of its own moment, but a join can still unrank it."""
        if fact not in self.facts:
            return False
        line = self.line
        return isinstance(line, OpenLine) or fact in line.facts or fact is Fact.SECOND_ATTEMPT

    @property
    def position(self) -> Position:
        line = self.line
        return build(Position, (self.rules, self.seed, Board(line.powers), line.score, line.moves))

    @property
    def ending(self) -> Ending | None:
        return self.line if isinstance(self.line, Ending) else None

    @property
    def ahead(self) -> int:
        return self.line.ahead if isinstance(self.line, OpenLine) else 0

    @property
    def played(self) -> bool:
        return bool(self.line.moves or self.ahead)

    def at(self, position: Position, chunk: Chunk, ahead: int = 0) -> Self:
        """With its line at another position. A board that was stuck when given is no ending."""
        old = self.line
        ends = position.moves > 0 and position.over
        line = (Ending if ends else OpenLine)(
            key=old.key,
            id=old.id,
            started=old.started,
            fork=old.fork,
            powers=position.board.powers,
            score=position.score,
            moves=position.moves,
            chunk=chunk,
        )
        if isinstance(line, Ending):
            return replace(self, line=replace(line, facts=self.facts))
        return replace(self, line=replace(line, ahead=ahead) if ahead else line)

    @property
    def lines(self) -> tuple[Line, ...]:
        return (self.line, *self.others)

    def on(self, key: str) -> Self:
        """The same game, seen from the line with this key."""
        (line,) = (line for line in self.lines if line.key == key)
        return replace(self, line=line, others=tuple(one for one in self.lines if one is not line))

    def each_line(self) -> list[Self]:
        return [self, *(self.on(line.key) for line in self.others)]

    @property
    def parent(self) -> Self | None:
        """The ending that this line was undone from."""
        return self.on(self.line.fork.parent) if self.line.fork else None

    @property
    def root(self) -> Self:
        """The line that came first."""
        return parent.root if (parent := self.parent) else self

    @property
    def has_branches(self) -> bool:
        return any(line.fork and line.fork.parent == self.line.key for line in self.others)

    @property
    def retraces(self) -> bool:
        """Whether this line has only stepped back and forth along its parent's moves."""
        fork, parent = self.line.fork, self.parent
        return bool(self.ahead and fork and parent and fork.chunk > parent.line.chunk.number)

    def holder(self, number: int) -> Line:
        """The line that stores this one's chunk of that number."""
        line = self.line
        while line.fork and number < line.fork.chunk:
            line = next(one for one in self.others if one.key == line.fork.parent)
        return line

    def new_line_id(self) -> str:
        return f"{self.id}-{secrets.token_hex(4)}"

    def resolve(self, line_id: str) -> Self | None:
        """The line with this id. An id whose line has been merged leads to the first line."""
        for line in self.lines:
            if line.id == line_id:
                return self.on(line.key)
        ours = line_id in (self.id, *self.aliases) or line_id.startswith(f"{self.id}-")
        return self.root if ours else None


@cache
def kind_of(size: int, spawn: Spawn) -> str:
    """What best scores and leaderboards are kept apart by."""
    return f"{size}-{spawn}"
