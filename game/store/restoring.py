"""Putting a backup in the place of the SQLite database."""

import os
import shutil
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from game.store import disk
from game.store.errors import Unavailable, Unusable
from game.store.migrate import migrate, stored_version
from game.store.sqlite import SQLite

#: A log is part of its database. Left beside another, it would be played into that one.
_PARTS = ("", "-wal", "-journal", "-shm")


def restore(backup: Path, target: Path) -> Path | None:
    """Nothing changes unless the backup is sound. Gives the folder that the old files went to."""
    target = target.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.callback(disk.FolderLock(target.parent, exclusive=True).release)
            copy = Path(stack.enter_context(TemporaryDirectory(dir=target.parent)), target.name)
            _copy_checked(backup, copy)
            replaced = _move_aside(target)
            copy.rename(target)
            disk.sync_folder(target.parent)
            return replaced
    except BlockingIOError:
        raise Unusable(f"a server is using {target.parent}; stop it, then restore") from None
    except OSError as error:
        raise Unusable(f"cannot restore {backup} to {target}: {error.strerror}") from None


def _copy_checked(backup: Path, copy: Path) -> None:
    """The backup itself is only read, so it may be anywhere and stays in its own format."""
    shutil.copyfile(backup, copy)
    if Path(f"{backup}-wal").exists():  # someone copied the data folder instead
        shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
    copy.chmod(0o600)
    with closing(SQLite(copy)) as database:
        try:
            with database.connect() as connection:
                verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
                version = stored_version(connection)
        except Unavailable as error:
            raise Unusable(f"{backup} is damaged, or no SQLite database: {error}") from None
        if verdict != "ok":
            raise Unusable(f"{backup} is damaged: {' '.join(str(verdict).split())}")
        if version is None:
            raise Unusable(f"{backup} is no backup of twenty48")
        migrate(database)
    if sys.platform != "win32" and os.geteuid() == 0:  # or the server's user could not open it
        data_folder = copy.parents[1].stat()
        os.chown(copy, data_folder.st_uid, data_folder.st_gid)
    disk.sync(copy)


def _move_aside(target: Path) -> Path | None:
    parts = [part for suffix in _PARTS if (part := Path(f"{target}{suffix}")).exists()]
    if not parts:
        return None
    folder = Path(mkdtemp(prefix="replaced-", dir=target.parent))
    for part in parts:
        part.rename(folder / part.name)
    disk.sync_folder(target.parent)
    return folder
