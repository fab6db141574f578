"""From a database URL to the database."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from game.store.database import Database
from game.store.errors import Unusable
from game.store.postgres import Postgres
from game.store.sqlite import SQLite


def sqlite_path(text: str) -> Path | None:
    """The file that a URL names, if it is a SQLite URL."""
    with suppress(ArgumentError, ValueError):
        url = make_url(text)
        if url.drivername == "sqlite" and url.database and url.database != ":memory:":
            return Path(url.database)
    return None


def open_url(text: str, name: str) -> Database:
    """`name` is what the URL is called in errors, which never repeat it: it may hold a password."""
    with suppress(ArgumentError, ValueError):
        if path := sqlite_path(text):
            return SQLite(path)
        url = make_url(text)
        if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
            return Postgres(url)
    raise Unusable(f"{name} must look like postgresql://user:password@host/name or sqlite:///file")
