"""The request bodies, and reading one with an error that names the field."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin

import msgspec
from flask import request
from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from game import Direction, Spawn
from game.engine.rules import SIZES
from game.play.idempotency import Idempotency
from game.play.starting import LONGEST_SEED
from game.serving.request_body import BODY
from game.web.errors import BadDirection, BadRequest

MOST_DIRS = 256
_SOME_DIRS = f"a list of 1 to {MOST_DIRS} directions"
_LONGEST_KEY = 255

Rev = Annotated[int, Meta(ge=0, description="the rev of the state that the request builds on")]
Size = Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1], description="a whole number from 3 to 8")]
SpawnRule = Annotated[Spawn, Meta(description='"even" or "classic"')]
Seed = Annotated[
    str, Meta(max_length=LONGEST_SEED, description=f"text of at most {LONGEST_SEED} characters")
]
#: One emoji can be 11 code points.
Name = Annotated[str, Meta(max_length=300, description="text of 1 to 24 characters")]
GameId = Annotated[str, Meta(max_length=64, description="the id of one of your games")]
Day = Annotated[date, Meta(description="a date, as YYYY-MM-DD")]
Rows = Annotated[
    list[list[int]],
    Meta(description="3 to 8 rows of as many cells, each 0 or a power of two up to 1048576"),
]
Dirs = Annotated[list[str], Meta(min_length=1, max_length=MOST_DIRS, description=_SOME_DIRS)]
Tiles = Annotated[
    list[tuple[int, int]],
    Meta(max_length=MOST_DIRS, description="a [cell, value] for each direction"),
]
OpeningTiles = Annotated[
    list[tuple[int, int]], Meta(min_length=2, max_length=2, description="two [cell, value] pairs")
]
Extend = Annotated[
    bool,
    Meta(description="true if dirs may begin with those already sent under this Idempotency-Key"),
]


class Body(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    @classmethod
    def read(cls) -> Self:
        # The body is optional, and is JSON whatever its Content-Type says.
        data = request.environ[BODY].removeprefix(b"\xef\xbb\xbf").strip() or b"{}"
        try:
            return msgspec.json.decode(data, type=cls)
        except msgspec.ValidationError as error:
            fields = {}
            with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
                fields = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
            raise _explain(error, cls, fields, msgspec.json.decode) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadRequest(f"The body must be a JSON object in UTF-8: {error}.") from None


class Query(Body, frozen=True, kw_only=True):
    @classmethod
    def read(cls) -> Self:
        fields = request.args.to_dict()
        try:
            return msgspec.convert(fields, cls, strict=False)
        except msgspec.ValidationError as error:
            raise _explain(error, cls, fields, partial(msgspec.convert, strict=False)) from None


class AtRev(Body, frozen=True, kw_only=True):
    rev: Rev | UnsetType = UNSET

    @property
    def idempotency(self) -> Idempotency:
        return Idempotency(idempotency_key(), given(self.rev))


class GoingOn(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A position in one of the player's games."""

    id: GameId
    moves: Annotated[int, Meta(ge=0)] | UnsetType = UNSET  #: by default, all that it has


class NewGame(AtRev, frozen=True, kw_only=True):
    size: Size | UnsetType = UNSET
    spawn: SpawnRule = Spawn.EVEN
    seed: Seed | UnsetType = UNSET
    board: Rows | UnsetType = UNSET
    daily: Annotated[bool, Meta(description="true for a daily board")] = False
    day: Day | UnsetType = UNSET
    source: GoingOn | UnsetType = field(default=UNSET, name="from")
    tiles: OpeningTiles | UnsetType = UNSET

    def __post_init__(self) -> None:
        openings = self.seed, self.board, self.source, self.tiles
        if sum(one is not UNSET for one in openings) + self.daily > 1:
            raise BadRequest("Give only one of seed, board, daily, from and tiles.")
        if self.source and (self.size is not UNSET or self.spawn is not Spawn.EVEN):
            raise BadRequest("A copy has the size and spawn of its game. Leave those two out.")
        if self.daily and (self.size not in (UNSET, 4) or self.spawn is not Spawn.EVEN):
            raise BadRequest("daily has size 4 and spawn even. Leave those two out.")
        if self.day is not UNSET and not self.daily:
            raise BadRequest("day goes with daily: true.")

    @property
    def fingerprint(self) -> str:
        return repr(replace(self, rev=UNSET))


class Restore(AtRev, frozen=True, kw_only=True):
    id: GameId | UnsetType = UNSET


class SeenPosition(GoingOn, frozen=True, kw_only=True):
    board: list[list[int]] | UnsetType = UNSET
    #: The Idempotency-Key of the sender's last request, if that got no answer.
    unanswered: str | UnsetType = UNSET


class ManyMoves(AtRev, frozen=True, kw_only=True):
    dirs: Annotated[list[str], Meta(max_length=MOST_DIRS, description=_SOME_DIRS)]
    tiles: Tiles | UnsetType = UNSET
    source: SeenPosition | UnsetType = field(default=UNSET, name="from")
    seconds: (
        Annotated[float, Meta(ge=0, le=86_400, description="the time that the moves took")]
        | UnsetType
    ) = UNSET
    extend: Extend = False
    until_won: Annotated[bool, Meta(description="true to stop at the winning move")] = False

    def __post_init__(self) -> None:
        if not (self.dirs or self.source):
            raise BadRequest(f"dirs must be {_SOME_DIRS}.")
        if self.tiles is not UNSET and len(self.tiles) != len(self.dirs):
            raise BadRequest("tiles must be a [cell, value] for each direction.")
        if self.seconds is not UNSET and self.tiles is UNSET:
            raise BadRequest("seconds goes with tiles. The server times the moves that it deals.")


class Named(Body, frozen=True, kw_only=True):
    name: Name


Value = TypeVar("Value")


def given(value: Value | UnsetType) -> Value | None:
    return None if value is UNSET else value


def idempotency_key() -> str:
    key: str = request.environ.get("HTTP_IDEMPOTENCY_KEY", "")
    if len(key) > _LONGEST_KEY:
        raise BadRequest(f"Idempotency-Key must have at most {_LONGEST_KEY} characters.")
    return key


def read_direction(word: str) -> Direction:
    try:
        return Direction(word.lower())
    except ValueError:
        raise BadDirection(f"{word[:40]!r} is no direction. Use left, right, up or down.") from None


def _explain(
    error: Exception, kind: type[Body], fields: Mapping[str, Any], read: Callable[..., object]
) -> BadRequest:
    """Find the field at fault by reading each on its own, and say what it must be."""
    hints = {one.encode_name: one.type for one in msgspec.structs.fields(kind)}
    for name in (name for name in fields if name in hints):
        try:
            read(fields[name], type=hints[name])
        except (ValueError, msgspec.DecodeError) as fault:
            return BadRequest(f"{name} {_requirement(hints[name])}: {fault}.")
    names = ", ".join(hints) or "none"
    return BadRequest(f"{error}. This takes an object with the fields: {names}.")


def _requirement(hint: object) -> str:
    """What a field must be, if its type is annotated with a description."""
    for part in get_args(hint):
        if isinstance(part, Meta) and part.description:
            return f"must be {part.description}"
        if get_origin(part) is Annotated:  # one side of `... | UnsetType`
            return _requirement(part)
    return "is not valid"
