"""What a download says beside its records. Files of earlier releases lack the later fields."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Raw, Struct

#: The bounds are far above what play can reach, and keep sums within the database's integers.
Count = Annotated[int, Meta(ge=0, le=2**40)]
Moves = Annotated[int, Meta(ge=0, le=2**32)]
Seconds = Annotated[float, Meta(ge=0, le=2**30)]
Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,32}(\.[A-Za-z0-9]{1,16})?\Z")]


def _check_tiles(*tiles: int) -> None:
    for tile in tiles:
        if tile.bit_count() > 1 or tile == 1:
            raise ValueError(f"{tile} is no tile")


class Best(Struct, frozen=True):
    score: Count
    tile: Count

    def __post_init__(self) -> None:
        _check_tiles(self.tile)


class Run(Struct, frozen=True):
    """Dates in a row with a move on the daily board."""

    last: date
    days: Annotated[int, Meta(ge=1, le=100_000)]


class Totals(Struct, frozen=True):
    games: Count = 0
    won: Count = 0
    own_won: Count = 0
    moves: Count = 0


class Player(Struct, frozen=True):
    """What the games alone do not tell."""

    best: Annotated[dict[str, Best], Meta(max_length=100)] = {}
    streak: Annotated[list[Run], Meta(max_length=100)] = []
    lessons: Annotated[dict[str, Count], Meta(max_length=100)] = {}
    dropped: Totals = Totals()  #: of games that earlier releases did not keep


class Earned(Struct, frozen=True):
    score: Count = 0
    top_tile: Count = 0
    won: bool = False
    finished: bool = False
    moves: Moves = 0  #: all that were made in it, undone or not

    def __post_init__(self) -> None:
        _check_tiles(self.top_tile)


class Listed(Struct, gc=False):
    """One game of a download. A Raw is empty if its field is missing."""

    record: Raw
    id: Id | None = None
    game_id: Id | None = None
    continues: Id | None = None
    #: A date that cannot be read is no reason to refuse a game.
    started: Raw = Raw()
    played: Raw = Raw()
    origin: str = ""
    daily: date | None = None
    imported: bool = False
    ranked: bool = False
    counts_for_best: bool = False
    won: bool = False
    earned: Earned | None = None
    seconds: Seconds | None = None
    splits: Annotated[dict[Count, Seconds], Meta(max_length=48)] | None = None

    def __post_init__(self) -> None:
        _check_tiles(*self.splits or ())
        if self.id and self.continues == self.id:
            raise ValueError("a game cannot be a copy of itself")


class Download(Struct):
    games: list[Listed]
    player: Player = Player()
