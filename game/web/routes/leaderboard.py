"""The leaderboards."""

from datetime import date, datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from game import Spawn
from game.play import leaderboard as leaderboards
from game.play import moderation, policy
from game.play.leaderboard import Period
from game.web import current
from game.web.answers import Summary, moment, summary
from game.web.bodies import Named, Query, Size, SpawnRule, given, idempotency_key
from game.web.errors import BadRequest
from game.web.routes.sharing.replays import address
from game.web.views import Routes

routes = Routes("scores")


class When(Query, frozen=True, kw_only=True, forbid_unknown_fields=False):
    period: Annotated[Period, Meta(description='"all" or "week"')] = Period.ALL


class Which(When, frozen=True, kw_only=True, forbid_unknown_fields=True):
    size: Size = 4
    spawn: SpawnRule = Spawn.EVEN
    daily: Annotated[date, Meta(description="a day, as YYYY-MM-DD")] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.daily is not UNSET and (self.size, self.spawn) != (4, Spawn.EVEN):
            raise BadRequest("daily boards have size 4 and spawn even. Leave those two out.")


class Listing(Struct):
    id: str
    rank: int
    name: str
    score: int
    top_tile: int
    moves: int
    seconds: float | None
    submitted: datetime
    replay: str | None
    own: bool


class Submitted(Listing):
    listed: bool  #: false if the player has a better game on this leaderboard


class Prospect(Struct, kw_only=True):
    game: Summary
    period: Period
    rank: int
    entries: int
    listed: bool
    outdone: bool  #: the player has another game there that is at least as good
    like_the_coach: bool  #: it was submitted, and refused with that code
    name: str | None
    replay_visible: bool  #: false while the game's daily board is open


class Leaderboard(Struct):
    entries: list[Listing]
    own: Listing | None
    closed: bool | UnsetType = UNSET  #: of a daily board
    offer: Prospect | UnsetType = UNSET  #: the best game that this player could add
    moderator: bool | UnsetType = UNSET  #: this browser may remove any name


def _listing(place: leaderboards.Place) -> Listing:
    entry = place.entry
    return Listing(
        id=entry.id,
        rank=place.rank,
        name=entry.name,
        score=entry.score,
        top_tile=entry.top_tile,
        moves=entry.moves,
        seconds=entry.seconds,
        submitted=moment(entry.submitted),
        replay=address(entry.token) if place.replay_visible else None,
        own=place.own,
    )


def _prospect(prospect: leaderboards.Prospect) -> Prospect:
    game, period, rank, entries, listed, outdone, name = prospect
    return Prospect(
        game=summary(game),
        period=period,
        rank=rank,
        entries=entries,
        listed=listed,
        outdone=outdone,
        like_the_coach=leaderboards.was_refused(game),
        name=name,
        replay_visible=not policy.daily_open(game.day),
    )


@routes.get("/leaderboard")
def leaderboard(query: Which) -> Leaderboard:
    """The top 100 of one leaderboard, this player's own entry, and a game that would beat it."""
    caller, day = current.caller(), given(query.daily)
    top, own, offer = leaderboards.read(caller, query.size, query.spawn, day, query.period)
    return Leaderboard(
        entries=[_listing(place) for place in top],
        own=_listing(own) if own else None,
        closed=policy.daily_closed(day) if day else UNSET,
        offer=_prospect(offer) if offer else UNSET,
        moderator=moderation.is_moderator(caller) or UNSET,
    )


@routes.get("/games/<id>/standing")
def standing(id: str, query: When) -> Prospect:
    """Where a finished game's score stands on its leaderboard, or would."""
    return _prospect(leaderboards.prospect(current.caller(), id, query.period))


@routes.post("/games/<id>/submit", slow=True)
def submit(id: str, body: Named) -> Submitted:
    """Enter a finished, ranked game, unless a long stretch of it is the coach's play."""
    outcome = leaderboards.submit(current.caller(), id, body.name, idempotency_key())
    return Submitted(**asdict(_listing(outcome.place)), listed=outcome.listed)
