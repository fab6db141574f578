"""The default database: one SQLite file, shared by all workers."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, PoolProxiedConnection, QueuePool, create_engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from game.store.database import LOCK_WAIT_SECONDS, Database
from game.store.disk import FolderLock
from game.store.errors import Unavailable, Unusable
from game.store.write_ahead_log import LIMIT_BYTES, WriteAheadLog

#: The first that can rename a column.
OLDEST_VERSION = (3, 25)

_PRAGMAS = f"""
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA fullfsync = ON;
    -- write_ahead_log.py syncs and checkpoints.
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {LIMIT_BYTES};
"""


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        _check_version()
        self.path = path.absolute()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._in_use = FolderLock(self.path.parent)
            # Closing any descriptor drops this process's locks on a file, so an existing
            # database is never opened here.
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except OSError as error:
            raise Unusable(_unwritable(self.path.parent, error.strerror)) from None
        if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            raise Unusable(_unwritable(self.path.parent, "Permission denied"))
        engine = create_engine(
            "sqlite://",
            creator=self._open,
            poolclass=QueuePool,
            max_overflow=-1,
            isolation_level="AUTOCOMMIT",
        )
        event.listen(engine, "checkout", self._check_file)
        super().__init__(engine, str(self.path))
        self._log = WriteAheadLog(self.path, self._open)

    def sync(self) -> None:
        self._log.sync()

    def erase_deleted(self) -> None:
        self._log.erase()

    @contextmanager
    def transaction(self, **options: bool) -> Iterator[Connection]:
        """On disk when it ends, so that no command needs to remember to sync."""
        with super().transaction(**options) as connection:
            yield connection
        self.sync()

    def _open(self) -> sqlite3.Connection:
        # SQLite would open it all the same, and leave read-only files of its own beside it.
        if not os.access(self.path, os.W_OK):
            raise Unavailable("the database file is missing or read-only")
        # mode=rw: a file that has gone missing must be an error, not a new empty database.
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=LOCK_WAIT_SECONDS,
            check_same_thread=False,
        )
        try:
            connection.executescript(_PRAGMAS).close()
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _check_file(self, _driver: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
        """An open connection would write on into a deleted file, and lose it all."""
        try:
            inode = self.path.stat().st_ino
        except OSError as error:
            raise Unavailable(f"the database file is missing ({error.strerror})") from None
        if entry.info.setdefault("inode", inode) != inode:
            raise DisconnectionError("the database file was replaced")

    def _is_reusable(self, connection: PoolProxiedConnection) -> bool:
        try:
            return bool(os.stat(self.name).st_ino == connection.info["inode"])  # noqa: PTH116 (speed)
        except OSError:
            return False

    def prepare(self) -> None:
        # SQLite does not wait for the lock on this change, so servers starting together retry.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                with self.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
            except Unavailable:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _begin(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _wait_for_turn(self, connection: Connection) -> None:
        """Every SQLite transaction is alone: BEGIN IMMEDIATE took the only write lock."""


def require_file(path: Path) -> None:
    """For commands that work on an existing database, and must not make an empty one."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in an unreadable folder)
        raise Unusable(f"there is no database at {path}; check GAME_DATA_DIR and DATABASE_URL")


def _check_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise Unusable(
            f"this Python has SQLite {sqlite3.sqlite_version}, and twenty48 needs "
            f"{'.'.join(map(str, OLDEST_VERSION))} or newer; "
            "upgrade SQLite, or set DATABASE_URL to a PostgreSQL database"
        )


def _unwritable(folder: Path, reason: str | None) -> str:
    return f"cannot write to the data folder {folder} ({reason}); set GAME_DATA_DIR to another"
