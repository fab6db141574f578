"""What SQLite's files need of the operating system, which differs from one to another."""

import os
import sys
import weakref
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def sync(path: str | Path) -> int:
    """Put a file's contents on disk, and give its size.

    Never for a database that this process has open: closing any descriptor drops its locks.
    """
    file = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        if sys.platform == "linux":
            os.fdatasync(file)
        elif sys.platform == "darwin":
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)  # there, fsync stops at the drive's cache
        else:
            os.fsync(file)
        return os.fstat(file).st_size
    finally:
        os.close(file)


def sync_folder(folder: Path) -> None:
    """Put the names of its files on disk. Windows has no way to ask for that."""
    if sys.platform != "win32":
        sync(folder)


class FolderLock:
    """Servers and commands share their data folder, and a restore needs it to itself.

    It is held until `release`, or for as long as this object lives. Windows needs none, since it
    refuses to move a file that is open.
    """

    def __init__(self, folder: Path, *, exclusive: bool = False) -> None:
        """An exclusive lock raises BlockingIOError rather than wait."""
        if sys.platform != "win32":
            held = os.open(folder, os.O_RDONLY)
            self._close = weakref.finalize(self, os.close, held)
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB if exclusive else fcntl.LOCK_SH)

    def release(self) -> None:
        if sys.platform != "win32":
            self._close()
