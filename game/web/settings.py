"""The settings, read from the environment and checked once."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from game.store.database import Database
from game.store.sqlite import SQLite


class BadSetting(Exception):
    """The message is one line that names the setting."""


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 4)


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 2048
    workers: int = field(default_factory=_default_workers)
    data_dir: Path = field(default_factory=lambda: user_data_path("twenty48", appauthor=False))

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        """An empty variable counts as not set."""
        given = {name: value.strip() for name, value in environment.items() if value.strip()}
        default = cls()

        def number(name: str, fallback: int, low: int, high: int) -> int:
            text = given.get(name, str(fallback))
            if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
                raise BadSetting(f"{name} must be a whole number from {low} to {high}: {text!r}")
            return int(text)

        return cls(
            host=given.get("GAME_HOST", default.host),
            port=number("PORT", default.port, 1, 65535),
            workers=number("GAME_WORKERS", default.workers, 1, 256),
            data_dir=Path(given.get("GAME_DATA_DIR", default.data_dir)).expanduser(),
        )

    def open_database(self) -> Database:
        return SQLite(self.data_dir / "twenty48.sqlite3")
