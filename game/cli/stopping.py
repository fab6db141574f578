"""Letting a command clean up when it is told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

#: What `kill`, a service manager or a closed terminal sends. Windows has no SIGHUP.
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def cleaning_up_when_stopped() -> Iterator[None]:
    """Turn a stop signal into SystemExit, so that temporary files, which hold secrets, go."""
    # A signal that is ignored, as under nohup, stays ignored.
    fatal = [number for number in _STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]

    def stop(received: int, _frame: object) -> None:
        for number in fatal:
            signal.signal(number, signal.SIG_IGN)  # a second one must not cut the cleaning short
        sys.exit(128 + received)

    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
