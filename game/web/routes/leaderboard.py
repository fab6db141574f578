"""The leaderboards."""

from datetime import date, datetime
from typing import Annotated

from flask import Blueprint, Response
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from game import Spawn
from game.play import leaderboard as leaderboards
from game.play import policy
from game.play.submitting import Verifying
from game.web import answers, current
from game.web.answers import Checking, as_json
from game.web.bodies import Body, Named, Size, SpawnRule, given, read_body, read_query
from game.web.errors import BadRequest
from game.web.idempotency import idempotency_key
from game.web.openapi import describe
from game.web.routes.sharing.replays import address
from game.web.summaries import Summary, moment, summary

routes = Blueprint("scores", __name__)


class Which(Body, frozen=True, kw_only=True):
    size: Size = 4
    spawn: SpawnRule = Spawn.EVEN
    daily: Annotated[date, Meta(description="a day, as YYYY-MM-DD")] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.daily is not UNSET and (self.size, self.spawn) != (4, Spawn.EVEN):
            raise BadRequest("daily boards have size 4 and spawn even. Leave those two out.")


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


class Leaderboard(Struct):
    entries: list[Listing]
    own: Listing | None
    closed: bool | UnsetType = UNSET  #: of a daily board


class Standing(Struct, kw_only=True):
    game: Summary
    rank: int
    entries: int
    listed: bool
    name: str | None


def _listing(place: leaderboards.Place) -> Listing:
    entry = place.entry
    return Listing(
        rank=place.rank,
        name=entry.name,
        score=entry.score,
        top_tile=entry.top_tile,
        moves=entry.moves,
        submitted=moment(entry.submitted),
        replay=address(entry.token) if place.replay_visible else None,
        own=place.own,
    )


@routes.get("/leaderboard")
@describe(Leaderboard, query=Which)
def leaderboard() -> Response:
    """The top 100 of one leaderboard, and this player's own entry there."""
    which = read_query(Which)
    day = given(which.daily)
    top, own = leaderboards.standings(current.visit(), which.size, which.spawn, day)
    listings = [_listing(place) for place in top]
    closed = policy.daily_closed(day) if day else UNSET
    return as_json(Leaderboard(listings, _listing(own) if own else None, closed))


@routes.get("/games/<id>/standing")
@describe(Standing)
def standing(id: str) -> Response:
    """Where a finished game's score stands on its leaderboard, or would."""
    game, rank, entries, listed, name = leaderboards.standing(current.visit(), id)
    return as_json(
        Standing(game=summary(game), rank=rank, entries=entries, listed=listed, name=name)
    )


@routes.post("/games/<id>/submit")
@describe(Submitted, Named, unfinished=Checking)
def submit(id: str) -> Response:
    """Enter a finished, ranked game. For a very long one, ask again while the answer is 202."""
    name, key = read_body(Named).name, idempotency_key()
    outcome = leaderboards.submit(current.visit(), id, name, key)
    if isinstance(outcome, Verifying):
        return answers.checking(outcome)
    return as_json(Submitted(**asdict(_listing(outcome.place)), listed=outcome.listed))
