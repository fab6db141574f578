"""The leaderboards."""

from datetime import UTC, date, datetime
from typing import Annotated

from flask import Blueprint, Response
from msgspec import UNSET, Meta, Struct, UnsetType

from game import Spawn
from game.play import daily, names, publishing
from game.store import entries
from game.store.entries import Entry
from game.web.answers import as_json
from game.web.bodies import Body, Size, SpawnRule, given, read_body, read_query
from game.web.changes import idempotency_key, transact
from game.web.errors import BadRequest
from game.web.openapi import describe
from game.web.routes.replays import address
from game.web.session import current_session

routes = Blueprint("scores", __name__)

TOP = 100


class Which(Body, frozen=True, kw_only=True):
    size: Size = 4
    spawn: SpawnRule = Spawn.EVEN
    daily: Annotated[date, Meta(description="a day, as YYYY-MM-DD")] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.daily is not UNSET and (self.size, self.spawn) != (4, Spawn.EVEN):
            raise BadRequest("daily boards have size 4 and spawn even. Leave those two out.")


class Named(Body, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=200, description="text of 1 to 24 characters")]


class Listing(Struct):
    rank: int
    name: str
    score: int
    top_tile: int
    moves: int
    submitted: datetime
    replay: str | None
    own: bool


class Submitted(Listing):
    listed: bool  #: false if the player has a better game on this board


class Checking(Struct):
    progress: float


class Leaderboard(Struct):
    entries: list[Listing]
    own: Listing | None


def _fields(
    rank: int, entry: Entry, replays: str | None, viewer: str
) -> tuple[int, str, int, int, int, datetime, str | None, bool]:
    submitted = datetime.fromtimestamp(int(entry.submitted), UTC)
    replay, own = replays and replays + entry.token, entry.player_id == viewer
    return rank, entry.name, entry.score, entry.top_tile, entry.moves, submitted, replay, own


def _replays(day: date | None) -> str | None:
    """What the address of a board's replays begins with, unless they are hidden."""
    return None if daily.hidden_from(current_session().draft(), day) else address("")


@routes.get("/leaderboard")
@describe(Leaderboard, query=Which)
def leaderboard() -> Response:
    """The top 100 of one board, and this player's own entry there."""
    which, session = read_query(Which), current_session()
    database, viewer, day = session.store.database, session.row.id, given(which.daily)
    board, replays = publishing.board_name(which.size, which.spawn, day), _replays(day)
    top = [Listing(*_fields(*one, replays, viewer)) for one in entries.top(database, board, TOP)]
    own = entries.own(database, board, viewer)
    return as_json(Leaderboard(top, Listing(*_fields(*own, replays, viewer)) if own else None))


@routes.post("/games/<id>/submit")
@describe(Submitted, Named, unfinished=Checking)
def submit(id: str) -> Response:
    """Enter a finished, ranked game. For a very long one, ask again while the answer is 202."""
    name, key, session = names.clean(read_body(Named).name), idempotency_key(), current_session()
    game = transact(lambda draft: publishing.submit(draft, id, name, key))
    if not game.submission:
        return as_json(Checking(round(game.verified / game.moves, 3)), 202)
    database, player = session.store.database, session.row.id
    entry = publishing.entry_of(player, game)
    rank = entries.rank(database, entry.board, entry.score)
    listed = game.id in entries.listed_games(database, player)
    return as_json(Submitted(*_fields(rank, entry, _replays(game.day), player), listed))
