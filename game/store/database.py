"""Connections and transactions, with every failure turned into Unavailable."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, PoolProxiedConnection
from sqlalchemy.exc import SQLAlchemyError

from game.store.errors import Unavailable


class Database(ABC):
    """A database whose engine commits each statement by itself, unless in `transaction`."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine = engine
        self.name = name  #: safe to print
        self._at_hand: list[PoolProxiedConnection] = []
        self._compiled: dict[ClauseElement, tuple[str, list[str] | None]] = {}

    @abstractmethod
    def prepare(self) -> None:
        """Apply settings that are kept in the database, once its format is known to be ours."""

    @abstractmethod
    def _begin(self, connection: Connection, alone: bool) -> None: ...

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise unavailable(error) from None

    @contextmanager
    def transaction(self, *, alone: bool = False) -> Iterator[Connection]:
        """All of its writes or none. Transactions that ask to be `alone` take turns."""
        with self.connect() as connection:
            self._begin(connection, alone)
            try:
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                if not connection.invalidated:
                    connection.connection.rollback()
                raise

    def run(self, statement: ClauseElement, values: dict[str, Any]) -> tuple[Any, int]:
        """Run one of the few constant statements that every move needs: its row and row count.

        It is compiled once and handed straight to the driver.
        """
        if statement not in self._compiled:
            compiled = statement.compile(self.engine, column_keys=list(values))
            self._compiled[statement] = str(compiled), getattr(compiled, "positiontup", None)
        sql, order = self._compiled[statement]
        connection = self._take()
        try:
            cursor = connection.cursor()
            cursor.execute(sql, [values[name] for name in order] if order else values)
            rows = cursor.fetchall() if cursor.description else ()
            outcome = rows[0] if rows else None, cursor.rowcount
        except self.engine.dialect.loaded_dbapi.Error as error:
            connection.invalidate()
            self.close()  # if the database went away, the idle connections went with it
            raise unavailable(error) from None
        self._at_hand.append(connection)
        return outcome

    def _take(self) -> PoolProxiedConnection:
        """The pool's checks cost a tenth of a move, so `run` keeps its connections at hand."""
        with suppress(IndexError):
            connection = self._at_hand.pop()
            if self._sound(connection):
                return connection
            connection.invalidate()
        try:
            return self.engine.raw_connection()
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error) as error:
            raise unavailable(error) from None

    def _sound(self, connection: PoolProxiedConnection) -> bool:
        return True

    def close(self) -> None:
        """Close the idle connections. The database can still be used."""
        with suppress(IndexError):
            while True:
                self._at_hand.pop().invalidate()
        self.engine.dispose()


def unavailable(error: Exception) -> Unavailable:
    """The driver's first line alone: the statement and its values may hold a seed."""
    cause = getattr(error, "orig", None) or error
    return Unavailable(str(cause).partition("\n")[0])
