"""A folder that holds the last few backups."""

import re
import time
from pathlib import Path

from game.store import copying, disk
from game.store.errors import Unusable
from game.store.sqlite import require_file

# The number gives the order. The time is only for people, since a clock can be wrong.
_NAME = re.compile(r"twenty48-backup-([0-9]{6,})-[0-9]{8}T[0-9]{6}Z\.sqlite3")


def add_backup(source: Path, folder: Path, keep: int) -> tuple[Path, list[Path]]:
    """Gives the new backup, and the old ones that were removed once it was on disk."""
    require_file(source)
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        disk.sync_folder(folder.resolve().parent)
        earlier = _backups(folder)
        number = earlier[0][0] + 1 if earlier else 1
        moment = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(time.time()))
        target = folder / f"twenty48-backup-{number:06}-{moment}.sqlite3"
        # Copies of a damaged database must not push out the last good ones.
        copying.backup(source, target, check=True)
        surplus = [path for _, path in earlier[keep - 1 :] if not path.samefile(source)]
        for path in surplus:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise Unusable(f"cannot keep backups in {folder}: {error.strerror}") from None
    return target, surplus


def _backups(folder: Path) -> list[tuple[int, Path]]:
    """Those that we made, with their numbers, newest first."""
    files = (path for path in folder.iterdir() if path.is_file() and not path.is_symlink())
    found = [(int(name[1]), path) for path in files if (name := _NAME.fullmatch(path.name))]
    return sorted(found, reverse=True)
