"""PostgreSQL, for several servers that share their players."""

from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from game.store.database import Database
from game.store.errors import Unusable

#: Any number that other programs on the same database are unlikely to lock.
_ALONE = 0x2048_2048

# A database that has gone silent must become an error soon. The URL can override these.
_TIMEOUTS = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "5"}


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        name = url.set(query={}).render_as_string(hide_password=True)
        url = url.set(drivername="postgresql+psycopg", query={**_TIMEOUTS, **url.query})
        try:
            engine = create_engine(url, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=-1)
        except ImportError:
            raise Unusable('PostgreSQL needs a driver: pip install "psycopg[binary]"') from None
        event.listen(engine, "connect", _limit_waits)
        super().__init__(engine, name)

    def prepare(self) -> None:
        pass

    def _begin(self, connection: Connection, alone: bool) -> None:
        connection.exec_driver_sql("BEGIN")
        if alone:
            # Another server's migration may take a while.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ALONE})")


def _limit_waits(driver: Any, _entry: object) -> None:
    driver.execute("SET lock_timeout = '3s'")
    driver.commit()
