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
#: Between an asker's requests that overlap, the worker rests for this many times as long as it
#: worked on the last, and at least so many seconds. They would otherwise keep its interpreter busy.
_REST_TIMES, _LEAST_REST_SECONDS, _MOST_REST_SECONDS = 10, 0.01, 0.5


class Busy(Exception):
    def __init__(self) -> None:
        super().__init__("The server has too much slow work waiting. Try again shortly.")


class Turns:
    def __init__(self) -> None:
        self._requests: Counter[str] = Counter()
        self._turns: dict[str, threading.Lock] = {}
        self._rests: dict[str, float] = {}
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
                    self._rests.pop(asker, None)

    @contextmanager
    def turn(self, asker: str) -> Iterator[None]:
        """From a place in the queue, wait until the asker's other requests are out of the way."""
        turn = self._turns[asker]
        if not turn.acquire(timeout=WAIT_SECONDS):
            raise Busy
        began = time.thread_time()
        try:
            if self._requests[asker] > 1:
                time.sleep(self._rests.get(asker, _LEAST_REST_SECONDS))
            yield
        finally:
            rest = _REST_TIMES * (time.thread_time() - began)
            self._rests[asker] = min(max(rest, _LEAST_REST_SECONDS), _MOST_REST_SECONDS)
            turn.release()
