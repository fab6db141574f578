"""The settings, read from the environment and checked once."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from game.serving.cores import core_count
from game.store.database import Database
from game.store.migrate import migrate
from game.store.opening import open_url, sqlite_path
from game.store.sqlite import SQLite


class BadSetting(Exception):
    """The message is one line that names the setting."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 2048
    workers: int = field(default_factory=lambda: min(core_count(), 4))
    data_dir: Path = field(default_factory=lambda: user_data_path("twenty48", appauthor=False))
    database_url: str = field(default="", repr=False)
    proxies: int = 0
    rate_limit: bool = True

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

        rate_limit = given.get("GAME_RATE_LIMIT", "on")
        if rate_limit.lower() not in ("on", "off"):
            raise BadSetting(f"GAME_RATE_LIMIT must be on or off: {rate_limit!r}")
        return cls(
            host=given.get("GAME_HOST", default.host),
            port=number("PORT", default.port, 1, 65535),
            workers=number("GAME_WORKERS", default.workers, 1, 256),
            data_dir=Path(given.get("GAME_DATA_DIR", default.data_dir)).expanduser(),
            database_url=given.get("DATABASE_URL", ""),
            proxies=number("GAME_PROXIES", default.proxies, 0, 10),
            rate_limit=rate_limit.lower() == "on",
        )

    @property
    def default_file(self) -> Path:
        return self.data_dir / "twenty48.sqlite3"

    @property
    def sqlite_file(self) -> Path | None:
        """The database, if it is SQLite."""
        return sqlite_path(self.database_url) if self.database_url else self.default_file

    def open_database(self, *, upgrade: bool = True) -> Database:
        """Created or upgraded as needed, and with no connection open, so safe to fork with."""
        url = self.database_url
        with closing(
            open_url(url, "DATABASE_URL") if url else SQLite(self.default_file)
        ) as database:
            if upgrade:
                migrate(database)
        return database
