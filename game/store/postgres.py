"""PostgreSQL, for several servers that share their players."""

import logging
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect

from game.store.database import LOCK_WAIT_SECONDS, Database
from game.store.errors import Unusable
from game.store.timeouts import timeouts_apply

log = logging.getLogger(__name__)

#: The advisory lock by which transactions take turns. Other programs are unlikely to use it.
TURN_LOCK = 0x2048_2048

#: PostgreSQL ends a transaction whose server has been silent for this long. It is less than
#: LOCK_WAIT_SECONDS, so those who wait for that transaction's locks get them.
IDLE_SECONDS = 2.0

# Options of libpq, which the URL can override. A host that has gone silent must soon be an error.
_OPTIONS = {
    "client_encoding": "UTF8",
    "connect_timeout": "3",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "tcp_user_timeout": "5000",
}


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        name = url.set(query={}).render_as_string(hide_password=True)
        url = url.set(drivername="postgresql+psycopg", query={**_OPTIONS, **url.query})
        try:
            engine = create_engine(url, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=-1)
        except ImportError:
            raise Unusable('PostgreSQL needs a driver: pip install "psycopg[binary]"') from None
        event.listen(engine, "connect", _set_up_session, insert=True)
        super().__init__(engine, name)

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


def _set_up_session(driver: Any, _entry: object) -> None:
    """Keep state in the session only if it is ours alone.

    A pooler such as PgBouncer may run each transaction in another session. It gives itself
    away by making up the process id that it reports on connecting.
    """
    driver.autocommit = True
    if driver.execute("SELECT pg_backend_pid()").fetchone() == (driver.info.backend_pid,):
        driver.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    else:
        driver.prepare_threshold = None
