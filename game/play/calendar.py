"""The game's days, which are those of UTC."""

import time
from datetime import UTC, date, datetime


def today() -> date:
    return datetime.fromtimestamp(time.time(), UTC).date()
