"""Copying a SQLite database while it is in use: to a file, or into another database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from game.store import disk
from game.store.database import LOCK_WAIT_SECONDS, Database
from game.store.errors import Unusable
from game.store.migrate import migrate
from game.store.sqlite import SQLite, require_file
from game.store.tables import metadata, players
from game.store.timeouts import without_timeouts

_BATCH = 2000


def backup(source: Path, target: Path, *, check: bool = False) -> None:
    """Write a consistent copy, and sync it. The target appears whole or not at all.

    With `check`, a copy of a damaged database is refused.
    """
    require_file(source)
    if target.exists():
        advice = "add --keep N" if target.is_dir() else "remove it or choose another name"
        raise Unusable(f"{target} exists already; {advice}")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder) / "partial"
            with (
                closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS)) as live,
                closing(sqlite3.connect(partial)) as copy,
            ):
                live.backup(copy, progress=_give_up_if_locked)
                if check and copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("the database is damaged")
            partial.chmod(0o600)
            disk.sync(partial)
            partial.rename(target)
        disk.sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        if isinstance(error, sqlite3.Error) and not os.access(source.parent, os.W_OK):
            reason = (
                f"{source.parent} is read-only, and SQLite must write there even to read; "
                "with no server running, just copy all that the folder holds"
            )
        raise Unusable(f"cannot copy {source} to {target}: {reason}") from None


def _give_up_if_locked(status: int, _pages_left: int, _pages: int) -> None:
    """Python would otherwise try again for ever, deaf to signals."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def copy_into(source: Path, target: Database) -> dict[str, int]:
    """Copy everything into a database that has no players, or nothing. Gives rows by table."""
    with TemporaryDirectory() as folder:
        backup(source, Path(folder) / "snapshot")
        with closing(SQLite(Path(folder) / "snapshot")) as snapshot:
            migrate(snapshot)
            migrate(target)
            with without_timeouts():
                return _copy_rows(snapshot, target)


def _copy_rows(source: Database, target: Database) -> dict[str, int]:
    counts = {table.name: 0 for table in metadata.sorted_tables}
    with source.connect() as reading, target.transaction(alone=True) as writing:
        if writing.scalar(select(players.c.id).limit(1)):
            raise Unusable(f"{target.name} has players already; copy into an empty database")
        for table in metadata.sorted_tables:
            writing.execute(table.delete())  # what a server may have made on starting
            keys = table.columns.keys()
            for rows in reading.execute(select(table)).partitions(_BATCH):
                writing.execute(table.insert(), [dict(zip(keys, row, strict=True)) for row in rows])
                counts[table.name] += len(rows)
    return counts
