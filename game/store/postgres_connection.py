"""A psycopg connection that gives up on a silent server. Imported only if PostgreSQL is used."""

import time
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen

from game.store.breaker import Breaker

#: How long a statement waits for another's lock.
LOCK_WAIT_SECONDS = 3
#: How long we wait for any answer. It is the longer, so that a lock is not taken for an outage.
ANSWER_WAIT_SECONDS = 3.5

Result = TypeVar("Result")


class NoAnswer(psycopg.OperationalError):
    """The deadline passed. The statement may yet take effect."""


class DeadlineConnection(psycopg.Connection[Any]):
    """PostgreSQL's own timeouts need a server that is running, and TCP's a host that is down."""

    answer_wait_seconds = ANSWER_WAIT_SECONDS
    _breaker: Breaker

    @classmethod
    def open(cls, breaker: Breaker, *arguments: Any, **options: Any) -> Self:
        options.update(autocommit=True, prepare_threshold=None)
        with breaker.attempt():
            try:
                connection = cls.connect(*arguments, **options)
            except psycopg.errors.ConnectionTimeout:
                breaker.note_timeout()
                raise
            connection._breaker = breaker
            try:
                connection._set_up_session()
            except BaseException:
                connection.close()
                raise
        return connection

    def _set_up_session(self) -> None:
        """Keep state in the session only if it is ours alone.

        A pooler such as PgBouncer may run each transaction in another session. It gives itself
        away by making up the process id that it reports on connecting.
        """
        if self.execute("SELECT pg_backend_pid()").fetchone() == (self.info.backend_pid,):
            self.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            self.prepare_threshold = 5  # psycopg's default

    def wait(self, gen: PQGen[Result], *arguments: Any, **options: Any) -> Result:
        """psycopg makes every exchange with the server through this method."""
        try:
            return super().wait(
                _with_deadline(gen, self.answer_wait_seconds), *arguments, **options
            )
        except NoAnswer:
            self._breaker.note_timeout()
            self.close()
            raise


def _with_deadline(exchange: PQGen[Result], seconds: float) -> PQGen[Result]:
    """psycopg resumes an exchange ten times a second, even if the server has sent nothing."""
    deadline = time.monotonic() + seconds
    try:
        waiting_for = next(exchange)
        while time.monotonic() < deadline:
            waiting_for = exchange.send((yield waiting_for))
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise NoAnswer(f"no answer in {seconds} s")
