"""Looking after the database as requests come in, so that no scheduled job is needed."""

import logging
import time

from game.store import players, removal
from game.store.database import Database
from game.store.errors import Unavailable

log = logging.getLogger(__name__)

ROWS_A_SWEEP = 2000
_USUAL_PAUSE_SECONDS = 60
_BACKLOG_PAUSE_SECONDS = 1


def check_health(database: Database) -> None:
    """Raises Unavailable unless a move could be stored."""
    players.try_saving(database)


class Sweeper:
    """Removes expired players, a little at a time."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._due = 0.0

    def sweep_if_due(self) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + _USUAL_PAUSE_SECONDS
        try:
            if removal.sweep(self._database, ROWS_A_SWEEP):
                self._due = now + _BACKLOG_PAUSE_SECONDS
        except Unavailable as error:
            log.warning("expired players were not removed: %s", error)
