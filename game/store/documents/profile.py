"""What a player's own row holds."""

from datetime import date
from operator import add

from msgspec import Struct
from msgspec.structs import astuple

from game.store.documents import Count, Document
from game.store.documents.game import SavedGame


class Receipt(Document, frozen=True):
    """The latest change, so that a repeat of its request gets the same answer."""

    key: str
    request: str  #: a digest of what was asked
    dirs: Count = 0  #: how many directions it held
    steps: Count = 0  #: how many of them changed the board


class Previous(Document, frozen=True):
    """A played line that was put aside."""

    id: str
    score: Count


class Streak(Document, frozen=True):
    """Dates in a row on whose daily boards the player moved."""

    last: date
    days: Count
    #: The streak before the latest gap, which a board that is still open may yet fill.
    earlier: "Streak | None" = None


class Totals(Document, frozen=True):
    games: Count = 0
    won: Count = 0
    moves: Count = 0
    aided_wins: Count = 0  #: of those won: in practice, or with the coach

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*map(add, astuple(self), astuple(other)))


class Profile(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A Document but for being mutable: a Draft changes a copy of it."""

    rev: Count
    game: SavedGame  #: in play. It overrides its row in `games`.
    best: dict[str, Count] = {}  #: by kind of game
    best_tile: dict[str, Count] = {}  #: likewise
    played: bool = False  #: whether they have ever moved
    last_move: date | None = None
    quota: int = 1  #: the bounds on kept games and puzzles are multiplied by this after a join
    previous: Previous | None = None
    #: An earlier game than `previous`, if that one was hardly begun.
    best_abandoned: Previous | None = None
    streak: Streak | None = None
    dropped: Totals = Totals()  #: of games that are no longer kept
    lessons: dict[str, Count] = {}  #: how many steps of each they have solved
    receipt: Receipt | None = None
