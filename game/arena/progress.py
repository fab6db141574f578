"""Showing on stderr how many games have been played."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_TERMINAL_SECONDS = 0.1
_LOG_SECONDS = 10


@contextmanager
def showing_progress(total: int) -> Iterator[Callable[[int], None]]:
    """A terminal gets one line that is rewritten and then wiped. A log gets a line now and then."""
    on_terminal = sys.stderr.isatty()
    pause, end = (_TERMINAL_SECONDS, "\r") if on_terminal else (_LOG_SECONDS, "\n")
    began = due = time.monotonic()
    line = ""

    def show(done: int) -> None:
        nonlocal due, line
        now = time.monotonic()
        if now >= due or done == total:
            due = now + pause
            line = f"Played {done:,} of {total:,} games in {now - began:.0f} s"
            print(line, end=end, file=sys.stderr, flush=True)

    try:
        show(0)
        yield show
    finally:
        if on_terminal:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
