"""The daily board. POST /new starts it."""

import time
from datetime import date, timedelta

from msgspec import UNSET, Struct, UnsetType

from game.play import calendar, daily, policy
from game.web import current
from game.web.answers import Summary, summary
from game.web.bodies import Day, Query, given
from game.web.views import Routes

routes = Routes("daily")


class WhichDay(Query, frozen=True, kw_only=True, forbid_unknown_fields=False):
    day: Day | UnsetType = UNSET


class Yesterday(Struct):
    game: Summary
    seconds_left: int


class Today(Struct, kw_only=True):
    day: date
    closed: bool  #: so that it can be played only as practice
    streak: int
    game: Summary | None
    seconds_to_next: int  #: until `day` ends in UTC
    now: int  #: the server's Unix time, from which a device can tell its own date
    yesterday: Yesterday | None


@routes.get("/daily")
def today(query: WhichDay) -> Today:
    """This player's streak on a date, by default that of UTC, and their attempt at its board."""
    day = given(query.day) or calendar.today()
    streak, game, earlier = daily.status(current.caller(), day)
    seconds_left = calendar.seconds_until_closing(day - timedelta(1))
    return Today(
        day=day,
        closed=policy.daily_closed(day),
        streak=streak,
        game=summary(game) if game else None,
        seconds_to_next=max(0, calendar.seconds_until_end(day)),
        now=int(time.time()),
        yesterday=Yesterday(summary(earlier), seconds_left) if earlier else None,
    )
