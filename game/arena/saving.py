"""Writing a run's games as record files: all of them or none, and never over another file."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from game import Record
from game.arena.errors import ArenaError


def check_room(folder: Path, names: Iterable[str]) -> None:
    """Make the folder, and find out before any game is played whether saving would fail."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        taken = next((name for name in names if (folder / name).exists()), None)
    except FileExistsError:
        raise ArenaError(f"cannot save games in {folder}: it is not a folder") from None
    except OSError as error:
        raise ArenaError(f"cannot save games in {folder}: {error.strerror}") from None
    if taken:
        raise ArenaError(f"{folder / taken} exists already; give --save another folder")


def save(folder: Path, records: dict[str, Record]) -> None:
    written: list[Path] = []
    try:
        for name, record in records.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                written.append(folder / name)
                file.write(record.to_json() + "\n")
    except BaseException as error:
        for path in written:
            path.unlink(missing_ok=True)
        if isinstance(error, OSError):
            problem = f"cannot write {folder / name}: {error.strerror}"
            raise ArenaError(f"{problem}; no game was saved") from None
        raise
