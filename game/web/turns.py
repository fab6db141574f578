"""The queue for slow requests in a worker: one at a time for each asker, and a bound on all."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

#: Under way or waiting. Each has a thread.
MOST_REQUESTS = 64
#: A class of thirty with no cookies is one asker, and no asker can fill the queue.
MOST_OF_ONE_ASKER = 32
WAIT_SECONDS = 30.0
#: Before each of an asker's requests that overlap. However little each takes, they would
#: otherwise keep the worker's interpreter busy between them.
_PAUSE_SECONDS = 0.01


class Busy(Exception):
    def __init__(self) -> None:
        super().__init__("The server has too much slow work waiting. Try again shortly.")


class Turns:
    def __init__(self) -> None:
        self._requests: Counter[str] = Counter()
        self._turns: dict[str, threading.Lock] = {}
        self._lock = threading.Lock()

    @contextmanager
    def place(self, asker: str) -> Iterator[None]:
        """Hold a place in the queue, or raise Busy at once."""
        with self._lock:
            if (
                self._requests.total() >= MOST_REQUESTS
                or self._requests[asker] >= MOST_OF_ONE_ASKER
            ):
                raise Busy
            self._requests[asker] += 1
            self._turns.setdefault(asker, threading.Lock())
        try:
            yield
        finally:
            with self._lock:
                self._requests[asker] -= 1
                if not self._requests[asker]:
                    del self._requests[asker], self._turns[asker]

    @contextmanager
    def turn(self, asker: str) -> Iterator[None]:
        """From a place in the queue, wait until the asker's other requests are out of the way."""
        turn = self._turns[asker]
        if not turn.acquire(timeout=WAIT_SECONDS):
            raise Busy
        try:
            if self._requests[asker] > 1:
                time.sleep(_PAUSE_SECONDS)
            yield
        finally:
            turn.release()
