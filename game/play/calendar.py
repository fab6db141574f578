"""The server's date, which is that of UTC, and the hours of each date's daily board."""

import time
from contextvars import ContextVar
from datetime import date

_HOUR_SECONDS = 3600
_DAY_SECONDS = 24 * _HOUR_SECONDS
#: A date begins first in the zone UTC+14, and ends last in UTC-12.
_EARLIEST_ZONE_SECONDS = 14 * _HOUR_SECONDS
_LATEST_ZONE_SECONDS = 12 * _HOUR_SECONDS
#: So that a game begun just before midnight can be finished and entered.
_GRACE_SECONDS = 6 * _HOUR_SECONDS
_FIRST_DAY = date(1970, 1, 1)

#: Slow work goes by the time of its request, so that a board cannot close halfway through it.
asked_at: ContextVar[float | None] = ContextVar("asked_at", default=None)


def now() -> float:
    return asked_at.get() or time.time()


def today() -> date:
    return date_at(now())


def date_at(seconds: float) -> date:
    return date.fromordinal(_FIRST_DAY.toordinal() + int(seconds // _DAY_SECONDS))


def seconds_until_end(day: date) -> int:
    return ((day - _FIRST_DAY).days + 1) * _DAY_SECONDS - int(now())


def seconds_until_opening(day: date) -> int:
    """Until that day's board opens, at 10:00 UTC the day before."""
    return seconds_until_end(day) - _DAY_SECONDS - _EARLIEST_ZONE_SECONDS


def seconds_until_closing(day: date) -> int:
    """Until that day's board closes, at 18:00 UTC the day after."""
    return seconds_until_end(day) + _LATEST_ZONE_SECONDS + _GRACE_SECONDS
