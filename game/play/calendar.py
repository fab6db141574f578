"""The game's days, which are those of UTC."""

import time
from datetime import date

_DAY_SECONDS = 86_400
#: So that a game begun just before midnight can be finished and entered.
_GRACE_SECONDS = 6 * 3600
_FIRST_DAY = date(1970, 1, 1)


def today() -> date:
    return date.fromordinal(_FIRST_DAY.toordinal() + int(time.time() // _DAY_SECONDS))


def seconds_until_end(day: date) -> int:
    return ((day - _FIRST_DAY).days + 1) * _DAY_SECONDS - int(time.time())


def seconds_until_closing(day: date) -> int:
    """Until that day's board closes."""
    return seconds_until_end(day) + _GRACE_SECONDS
