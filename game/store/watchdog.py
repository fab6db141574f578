"""A timeout for a socket that a library waits on, and would wait on for ever."""

import socket
import threading
import time
from contextlib import suppress


class Watchdog:
    """Shuts a socket down if a `with` block takes too long, which wakes whoever waits on it.

    A block only notes the time, and the watchdog's thread sleeps until one could be overdue.
    That thread lives as long as its socket, so a forked process starts its own.
    """

    def __init__(self, descriptor: int, seconds: float) -> None:
        self.expired = False
        self._seconds = seconds
        self._deadline: float | None = None
        self._closed = threading.Event()
        # A duplicate, because the library may close its own, and the number then be reused.
        self._socket = socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM)
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def __enter__(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def __exit__(self, *_: object) -> None:
        self._deadline = None

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        with self._socket:
            while (left := self._seconds_left()) > 0:
                if self._closed.wait(left):
                    return
            self.expired = True
            with suppress(OSError):  # the other end may have hung up first
                self._socket.shutdown(socket.SHUT_RDWR)

    def _seconds_left(self) -> float:
        deadline = self._deadline
        return self._seconds if deadline is None else deadline - time.monotonic()
