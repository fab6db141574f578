"""PostgreSQL, for several servers that share their players."""

import logging
import time
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect

from game.store.database import LOCK_WAIT_SECONDS, Database
from game.store.errors import Unavailable, Unusable
from game.store.timeouts import timeouts_apply

log = logging.getLogger(__name__)

#: The advisory lock by which transactions take turns. Other programs are unlikely to use it.
TURN_LOCK = 0x2048_2048

#: PostgreSQL ends a transaction whose server has been silent for this long. It is less than
#: LOCK_WAIT_SECONDS, so those who wait for that transaction's locks get them.
IDLE_SECONDS = 2.0

#: After a connection has timed out, no other is tried for this long.
RETRY_SECONDS = 1.0

# Options of libpq, which the URL can override. A firewall may drop a connection that is silent.
_OPTIONS = {"client_encoding": "UTF8", "connect_timeout": "3", "keepalives_idle": "60"}


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        name = url.set(query={}).render_as_string(hide_password=True)
        url = url.set(drivername="postgresql+psycopg", query={**_OPTIONS, **url.query})
        try:
            engine = create_engine(
                url,
                isolation_level="AUTOCOMMIT",
                pool_size=8,
                max_overflow=-1,
                use_native_hstore=False,  # looking for it is a query that would have no timeout
            )
        except ImportError:
            raise Unusable('PostgreSQL needs a driver: pip install "psycopg[binary]"') from None
        event.listen(engine, "do_connect", self._open)
        super().__init__(engine, name)
        self._retry_at = 0.0

    def _open(self, _dialect: object, _entry: object, arguments: Any, options: Any) -> Any:
        """A circuit breaker, so that requests in a queue do not each wait out a timeout in turn."""
        # Imported here because psycopg is optional.
        from psycopg.errors import ConnectionTimeout

        from game.store import postgres_driver

        if time.monotonic() < self._retry_at:
            raise Unavailable("the last connection timed out")
        try:
            return postgres_driver.Connection.open(*arguments, **options)
        except ConnectionTimeout:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            raise

    def prepare(self) -> None:
        with self.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding == "UTF8":
                return
            problem = (
                f"the database {self.name} has the encoding {encoding}, and players' names need "
                "UTF8; use one made with `createdb --encoding UTF8 --template template0`"
            )
            if not inspect(connection).has_table("players"):
                raise Unusable(problem)
            log.warning(problem)  # its players must not be locked out

    def _begin(self, connection: Connection) -> None:
        # SET LOCAL ends with the transaction, so it is safe in a pooler's shared sessions.
        lock, idle = (LOCK_WAIT_SECONDS, IDLE_SECONDS) if timeouts_apply.get() else (0, 0)
        connection.exec_driver_sql(
            f"BEGIN; SET LOCAL lock_timeout = '{lock}s'; "
            f"SET LOCAL idle_in_transaction_session_timeout = '{idle}s'"
        )

    def _wait_for_turn(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")
