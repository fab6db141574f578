"""Removing expired players as requests come in, so that no scheduled job is needed."""

import logging
import time

from game.store import players
from game.store.database import Database
from game.store.errors import Unavailable

log = logging.getLogger(__name__)

BATCH = 50


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._due = 0.0

    def sweep_if_due(self) -> None:
        """One batch a minute, or one a second while there is a backlog."""
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + 60
        try:
            if players.delete_expired(self._database, BATCH) == BATCH:
                self._due = now + 1
        except Unavailable as error:
            log.warning("expired players were not removed: %s", error)
