"""PostgreSQL, for several servers that share their players."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from game.store.breaker import Breaker
from game.store.database import Database
from game.store.errors import Unusable

#: The advisory lock by which transactions take turns. Other programs are unlikely to use it.
TURN_LOCK = 0x2048_2048

#: How long one statement of a `slow` transaction may take.
SLOW_WAIT_SECONDS = 3600

# A host that has gone silent must become an error soon. The URL can override these.
_TIMEOUTS = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "5"}


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        try:
            from game.store.postgres_connection import DeadlineConnection
        except ImportError:
            raise Unusable('PostgreSQL needs a driver: pip install "psycopg[binary]"') from None
        name = url.set(query={}).render_as_string(hide_password=True)
        url = url.set(drivername="postgresql+psycopg", query={**_TIMEOUTS, **url.query})
        engine = create_engine(url, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=-1)
        # A timeout closes the idle connections, so the breaker need only guard new ones.
        breaker = Breaker()

        @event.listens_for(engine, "do_connect")
        def connect(_dialect: object, _entry: object, arguments: Any, options: Any) -> object:
            return DeadlineConnection.open(breaker, *arguments, **options)

        super().__init__(engine, name)

    def prepare(self) -> None:
        pass

    def _begin(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def _wait_for_turn(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")

    @contextmanager
    def _longer_waits(self, connection: Connection) -> Iterator[None]:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        driver: Any = connection.connection.driver_connection
        usual, driver.answer_wait_seconds = driver.answer_wait_seconds, SLOW_WAIT_SECONDS
        try:
            yield
        finally:
            driver.answer_wait_seconds = usual
