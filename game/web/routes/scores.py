"""The leaderboards."""

from datetime import UTC, date, datetime
from typing import Annotated

from flask import Blueprint, Response
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from game import Spawn
from game.play import leaderboards
from game.web import current
from game.web.answers import as_json
from game.web.bodies import Body, Size, SpawnRule, given, read_body, read_query
from game.web.errors import BadRequest
from game.web.openapi import describe
from game.web.repeats import idempotency_key
from game.web.routes.replays import address

routes = Blueprint("scores", __name__)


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
    listed: bool  #: false if the player has a better game on this leaderboard


class Checking(Struct):
    progress: float


class Leaderboard(Struct):
    entries: list[Listing]
    own: Listing | None


def _listing(place: leaderboards.Place) -> Listing:
    entry = place.entry
    return Listing(
        rank=place.rank,
        name=entry.name,
        score=entry.score,
        top_tile=entry.top_tile,
        moves=entry.moves,
        submitted=datetime.fromtimestamp(int(entry.submitted), UTC),
        replay=address(entry.token) if place.replay_visible else None,
        own=place.own,
    )


@routes.get("/leaderboard")
@describe(Leaderboard, query=Which)
def leaderboard() -> Response:
    """The top 100 of one leaderboard, and this player's own entry there."""
    which = read_query(Which)
    top, own = leaderboards.standings(current.visit(), which.size, which.spawn, given(which.daily))
    return as_json(Leaderboard([_listing(place) for place in top], _listing(own) if own else None))


@routes.post("/games/<id>/submit")
@describe(Submitted, Named, unfinished=Checking)
def submit(id: str) -> Response:
    """Enter a finished, ranked game. For a very long one, ask again while the answer is 202."""
    name, key = read_body(Named).name, idempotency_key()
    outcome = leaderboards.submit(current.visit(), id, name, key)
    if isinstance(outcome, leaderboards.Verifying):
        return as_json(Checking(round(outcome.fraction_done, 3)), 202)
    return as_json(Submitted(**asdict(_listing(outcome.place)), listed=outcome.listed))
