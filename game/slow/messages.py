"""What travels through the two pipes between a worker and its child."""

import pickle
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple


class Message(NamedTuple):
    job: int  #: its number, because jobs end in any order
    #: Pickled by itself, so that one which cannot be unpickled fails only its own job.
    content: bytes
    seconds: float = 0  #: of processor time that the job took


class Sender:
    """The writing end of a pipe, for any number of threads."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()

    def send(self, message: Message) -> None:
        """If the other process has ended, whoever reads from it finds that out."""
        with self._lock, suppress(OSError):
            if not self._pipe.closed:
                pickle.dump(message, self._pipe)
                self._pipe.flush()

    def close(self) -> None:
        with self._lock, suppress(OSError):
            self._pipe.close()


def received(pipe: IO[bytes]) -> Iterator[Message]:
    """Each message, until the other process ends, which may be in the middle of one."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
