"""Whether the work in hand must give up on a slow database, as nearly all of a request must."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

timeouts_apply = ContextVar("timeouts_apply", default=True)


@contextmanager
def without_timeouts() -> Iterator[None]:
    """Let this thread's work on PostgreSQL, such as a migration, take as long as it needs."""
    token = timeouts_apply.set(False)
    try:
        yield
    finally:
        timeouts_apply.reset(token)
