"""What a player's own row holds."""

from datetime import date
from operator import add

from msgspec import Struct
from msgspec.structs import astuple

from game.store.documents import Count, Document
from game.store.documents.game import SavedGame


class Receipt(Document, frozen=True):
    """The latest change, so that a repeat of its request gets the same answer."""

    idempotency_key: str
    request: str  #: a digest of what was asked
    dirs: Count = 0  #: how many directions it held
    steps: Count = 0  #: how many of them changed the board


class Offered(Document, frozen=True):
    """A game that was put aside, and is worth going back to."""

    id: str
    score: Count


class Best(Document, frozen=True):
    """The most that a player has earned at one size and spawn rule."""

    score: Count = 0
    tile: Count = 0
    game_id: str | None = None  #: which earned the score, if it is still there

    def __or__(self, other: "Best") -> "Best":
        higher = max(self, other, key=lambda best: (best.score, bool(best.game_id)))
        return Best(higher.score, max(self.tile, other.tile), higher.game_id)


class Streak(Document, frozen=True):
    """Dates in a row on whose daily boards the player moved."""

    last: date
    days: Count
    #: The streak before the latest gap, which a board that is still open may yet fill.
    earlier: "Streak | None" = None


class Totals(Document, frozen=True):
    """A game and its copies count once."""

    games: Count = 0
    won: Count = 0
    own_won: Count = 0  #: not in practice
    moves: Count = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*map(add, astuple(self), astuple(other)))

    def __or__(self, other: "Totals") -> "Totals":
        return Totals(*map(max, astuple(self), astuple(other)))


class Profile(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A Document but for being mutable: a Draft changes a copy of it."""

    rev: Count
    game: SavedGame  #: in play. It overrides its row in `games`, so that a move writes one row.
    best: dict[str, Best] = {}  #: by kind of game
    last_move: date | None = None
    offered: Offered | None = None
    streak: Streak | None = None
    dropped: Totals = Totals()  #: of games that earlier releases did not keep
    lessons: dict[str, Count] = {}  #: how many steps of each they have solved
    receipt: Receipt | None = None
