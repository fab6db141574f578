"""SQLite's write-ahead log: syncing it, keeping it short, and emptying it after a deletion.

SQLite is left to do none of these itself. It would sync each commit while holding the write lock,
where one sync can serve many commits. And up to version 3.51.2, a checkpoint that begins just as
another connection starts the log afresh corrupts the database (https://sqlite.org/wal.html, "The
WAL-reset bug"). Only a writer starts the log afresh, so our checkpoints hold the write lock.
"""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from game.store import disk
from game.store.errors import Unavailable

log = logging.getLogger(__name__)

#: A log that grows past this is checkpointed and cut back to it. Up to here SQLite overwrites the
#: file, which syncs three times as quickly as a file that grows.
LIMIT_BYTES = 4 * 1024 * 1024
#: How long a deletion waits for the log to be emptied. After that it is done in the background.
ERASE_SECONDS = 2.0

#: The log's own header, and that of one page in it.
_HEADER_BYTES = 32 + 24
#: A checkpoint cannot pass a reader. Ours take moments, and a backup takes as long as it likes.
_TRIES, _SHORT_PAUSE_SECONDS, _LONG_PAUSE_SECONDS = 5, 0.001, 0.1


class WriteAheadLog:
    def __init__(self, database_file: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self._file = f"{database_file.resolve()}-wal"  # SQLite follows links too
        self._connect = connect
        self._tending = threading.Lock()  # held by the thread in the background, if there is one
        self._holds_deleted = False
        self._sync_failed = False

    def sync(self) -> None:
        """Return once all that any process has committed is on disk, or raise Unavailable."""
        try:
            size = disk.sync(self._file)
        except FileNotFoundError:
            return  # the last connection to close has checkpointed it
        except OSError as error:
            log.error("cannot sync %s: %s", self._file, error.strerror)
            size, self._sync_failed = 0, True
        if self._sync_failed:
            # The system now takes the unwritten pages for written, so a later sync proves nothing.
            # A checkpoint writes them anew.
            if not self._restart(LIMIT_BYTES):
                raise Unavailable("the disk does not confirm what is written to it")
            self._sync_failed = False
        if size > LIMIT_BYTES or self._holds_deleted:
            self._tend_in_background()

    def erase(self) -> None:
        """Checkpoint, which overwrites deleted rows in the database, and drop their copies here."""
        deadline = time.monotonic() + ERASE_SECONDS
        while not self._restart(0):
            if time.monotonic() > deadline:
                self._holds_deleted = True
                self._tend_in_background()
                return
            time.sleep(_TRIES * _SHORT_PAUSE_SECONDS)

    def _tend_in_background(self) -> None:
        if self._tending.acquire(blocking=False):
            threading.Thread(target=self._tend, daemon=True).start()

    def _tend(self) -> None:
        try:
            while (size := self._size()) > LIMIT_BYTES or (size and self._holds_deleted):
                erasing, self._holds_deleted = self._holds_deleted, False
                if not self._restart(0 if erasing else LIMIT_BYTES):
                    self._holds_deleted |= erasing
                    time.sleep(_LONG_PAUSE_SECONDS)
        finally:
            self._tending.release()

    def _restart(self, keep_bytes: int) -> bool:
        """Checkpoint, then start the log afresh and cut it to this size. Says whether all went."""
        try:
            with closing(self._connect()) as writer, closing(self._connect()) as copier:
                (page_bytes,) = writer.execute("PRAGMA page_size").fetchone()
                writer.execute(f"PRAGMA journal_size_limit = {keep_bytes}").close()
                writer.execute("BEGIN IMMEDIATE")
                if not _checkpoint(copier):
                    return False
                writer.rollback()
                writer.execute("PRAGMA user_version = 0")  # the next write starts the log afresh
                return self._size() <= max(keep_bytes, _HEADER_BYTES + page_bytes)
        except (sqlite3.Error, Unavailable) as error:
            log.warning("a checkpoint failed: %s", error)
            time.sleep(_LONG_PAUSE_SECONDS)
            return False

    def _size(self) -> int:
        with suppress(OSError):
            return os.path.getsize(self._file)  # noqa: PTH202
        return 0


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Copy the log into the database. Another connection must hold the write lock meanwhile."""
    for _ in range(_TRIES):
        busy, pages, copied = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()[0]
        if not busy and copied == pages:
            return True
        time.sleep(_SHORT_PAUSE_SECONDS)
    return False
