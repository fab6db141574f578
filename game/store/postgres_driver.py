"""psycopg's connections, with a timeout on every wait for an answer."""

import weakref
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

import psycopg
from psycopg.errors import ConnectionTimeout

from game.store.database import LOCK_WAIT_SECONDS
from game.store.timeouts import timeouts_apply
from game.store.watchdog import Watchdog

#: How long a statement may go unanswered. PostgreSQL's own timeouts freeze when it does.
ANSWER_SECONDS = LOCK_WAIT_SECONDS + 1

Result = TypeVar("Result")


class Connection(psycopg.Connection[Any]):
    _watchdog: Watchdog

    @classmethod
    def open(cls, *arguments: Any, **options: Any) -> Self:
        """Raises ConnectionTimeout if PostgreSQL is silent, even behind a pooler that is not."""
        connection = cls.connect(*arguments, **options, autocommit=True, cursor_factory=_Cursor)
        connection._watchdog = Watchdog(connection.fileno(), ANSWER_SECONDS)
        # For a connection that is never closed, and goes to the garbage collector.
        weakref.finalize(connection, connection._watchdog.close)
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
        else:
            self.prepare_threshold = None

    def timed(self, call: Callable[..., Result], *arguments: Any, **options: Any) -> Result:
        if not timeouts_apply.get():
            return call(*arguments, **options)
        try:
            with self._watchdog:
                return call(*arguments, **options)
        except psycopg.OperationalError:
            if self._watchdog.expired:
                raise ConnectionTimeout(f"no answer within {ANSWER_SECONDS:g} s") from None
            raise

    def rollback(self) -> None:
        self.timed(super().rollback)

    def close(self) -> None:
        super().close()
        self._watchdog.close()


class _Cursor(psycopg.Cursor[Any]):
    connection: Connection

    def execute(self, *arguments: Any, **options: Any) -> Self:
        return self.connection.timed(super().execute, *arguments, **options)

    def executemany(
        self, query: Any, params_seq: Iterable[Any], *, returning: bool = False
    ) -> None:
        """As one message, whose `rowcount` is that of the first row.

        psycopg would send the rows in a pipeline. PostgreSQL does not count a transaction as
        idle in the middle of one, so a server that froze there would keep its locks for ever.
        """
        if timeouts_apply.get():
            with psycopg.ClientCursor(self.connection) as quoting:
                statements = [quoting.mogrify(query, row) for row in params_seq]
            self.execute(";".join(statements), prepare=False)
        else:
            super().executemany(query, params_seq, returning=returning)
