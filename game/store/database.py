"""Connections and transactions, with every failure turned into Unavailable."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from game.store.errors import Unavailable


class Database(ABC):
    """A database whose engine commits each statement by itself, unless in `transaction`."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine = engine
        self.name = name  #: safe to print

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

    def close(self) -> None:
        self.engine.dispose()


def unavailable(error: Exception) -> Unavailable:
    """The driver's first line alone: the statement and its values may hold a seed."""
    cause = getattr(error, "orig", None) or error
    return Unavailable(str(cause).partition("\n")[0])
