"""A circuit breaker, so that a silent database does not keep every thread waiting."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.store.errors import Unavailable

#: After a timeout nobody tries for this long, so the requests that queued up fail at once.
PAUSE_SECONDS = 0.5


class Breaker:
    """After a timeout, one thread at a time may try the database, until one gets through."""

    def __init__(self) -> None:
        self._next_try: float | None = None  # None while the database answers
        self._trying = threading.Lock()

    def note_timeout(self) -> None:
        self._next_try = time.monotonic() + PAUSE_SECONDS

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Raises Unavailable, without waiting, if it is not this thread's turn to try."""
        next_try = self._next_try
        if next_try is None:
            yield
            return
        if time.monotonic() < next_try or not self._trying.acquire(blocking=False):
            raise Unavailable("it has stopped answering")
        try:
            yield
            self._next_try = None
        finally:
            self._trying.release()
