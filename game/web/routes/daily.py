"""The daily board. POST /new starts it."""

from datetime import date, timedelta

from msgspec import Struct

from game.play import calendar, daily
from game.web import current
from game.web.answers import Summary, summary
from game.web.views import Routes

routes = Routes("daily")


class Yesterday(Struct):
    game: Summary
    seconds_left: int


class Today(Struct, kw_only=True):
    day: date
    streak: int
    game: Summary | None
    seconds_to_next: int
    yesterday: Yesterday | None


@routes.get("/daily")
def today() -> Today:
    """Today's date, this player's streak, and their attempt if they have begun one."""
    day, streak, game, earlier = daily.status(current.visit())
    seconds_left = calendar.seconds_until_closing(day - timedelta(1))
    return Today(
        day=day,
        streak=streak,
        game=summary(game) if game else None,
        seconds_to_next=calendar.seconds_until_end(day),
        yesterday=Yesterday(summary(earlier), seconds_left) if earlier else None,
    )
