"""Connections and transactions, with every failure turned into Unavailable."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import ClauseElement, Connection, Engine, Executable, PoolProxiedConnection, Select
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import SQLAlchemyError

from game.store.errors import Unavailable

#: How long a write waits for another's lock.
LOCK_WAIT_SECONDS = 3.0


class _KeptConnection(NamedTuple):
    connection: PoolProxiedConnection
    #: One for each statement, because a psycopg cursor keeps the adapters of its last one.
    cursors: defaultdict[str, DBAPICursor]


class Database(ABC):
    """A database whose engine commits each statement by itself, unless in `transaction`."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine = engine
        self.name = name  #: safe to print
        self._driver_error: type[Exception] = engine.dialect.loaded_dbapi.Error
        # The pool's checks cost a tenth of a move, so `run` keeps its idle connections here.
        self._idle_connections: list[_KeptConnection] = []
        self._compiled: dict[ClauseElement, tuple[str, list[str] | None]] = {}

    @abstractmethod
    def prepare(self) -> None:
        """Check or apply settings that are kept in the database, once its format is known."""

    @abstractmethod
    def _begin(self, connection: Connection) -> None: ...

    @abstractmethod
    def _wait_for_turn(self, connection: Connection) -> None:
        """Return once no other transaction that asked to be `alone` is running."""

    def sync(self) -> None:  # noqa: B027 (not abstract)
        """Return once all that anyone has committed is on disk, if a commit does not ensure it."""

    def erase_deleted(self) -> None:  # noqa: B027
        """Clear the files of what has been deleted, if the database lets us."""

    def _is_reusable(self, connection: PoolProxiedConnection) -> bool:
        """Whether an idle connection still leads to this database. Asked on every move."""
        return True

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        pool = self.engine.pool
        try:
            with self.engine.connect() as connection:
                try:
                    yield connection
                finally:
                    if pool is not self.engine.pool:
                        connection.invalidate()  # `close` came meanwhile, and left it to us
        except SQLAlchemyError as error:
            raise self._failed(error) from None

    def read(self, query: Executable, **values: object) -> Sequence[Any]:
        """All the rows of one query."""
        with self.connect() as connection:
            return connection.execute(query, values).all()

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator[Connection]:
        """All of its writes or none. Those that ask to be `alone` take turns."""
        with self.connect() as connection:
            self._begin(connection)
            try:
                if alone:
                    self._wait_for_turn(connection)
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                self._roll_back(connection)
                raise

    def _roll_back(self, connection: Connection) -> None:
        if connection.invalidated:
            return
        try:
            connection.connection.rollback()
        except self._driver_error:
            connection.invalidate()  # closing it ends the transaction too

    def run(self, statement: ClauseElement, values: dict[str, Any]) -> tuple[Any, int]:
        """Run one of the few constant statements that every move needs: its row and row count.

        It is compiled once and handed straight to the driver.
        """
        if statement not in self._compiled:
            compiled = statement.compile(self.engine, column_keys=list(values))
            self._compiled[statement] = str(compiled), getattr(compiled, "positiontup", None)
        sql, order = self._compiled[statement]
        connection, cursors = kept = self._take_connection()
        try:
            cursor = cursors[sql]
            cursor.execute(sql, [values[name] for name in order] if order else values)
            rows = cursor.fetchall() if isinstance(statement, Select) else ()
            outcome = rows[0] if rows else None, cursor.rowcount
        except self._driver_error as error:
            connection.invalidate()
            raise self._failed(error) from None
        self._idle_connections.append(kept)
        return outcome

    def _take_connection(self) -> _KeptConnection:
        with suppress(IndexError):
            idle = self._idle_connections.pop()
            if self._is_reusable(idle.connection):
                return idle
            idle.connection.invalidate()
        try:
            connection = self.engine.raw_connection()
            return _KeptConnection(connection, defaultdict(connection.cursor))
        except (SQLAlchemyError, self._driver_error) as error:
            raise self._failed(error) from None

    def _failed(self, error: Exception) -> Unavailable:
        """Start afresh: a connection may be dead, or read-only because the database once was."""
        self.close()
        # The driver's first line alone, because the statement and its values may hold a seed.
        cause = getattr(error, "orig", None) or error
        return Unavailable(str(cause).partition("\n")[0])

    def close(self) -> None:
        """Close the idle connections, the pool's too. The database can still be used."""
        with suppress(IndexError):
            while True:
                self._idle_connections.pop().connection.invalidate()
        self.engine.dispose()
