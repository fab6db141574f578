"""From a database URL to the database."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from game.store.database import Database
from game.store.errors import Unusable
from game.store.postgres import Postgres
from game.store.sqlite import SQLite

_POSTGRES_SCHEMES = ("postgres", "postgresql", "postgresql+psycopg")
_PASSWORD_OPTIONS = ("password", "sslpassword")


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
        if url.drivername in _POSTGRES_SCHEMES and not _may_split_password(text, url):
            return Postgres(url)
    raise Unusable(
        f"{name} must look like postgresql://user:password@host/name or sqlite:///file; "
        "in a password write %40 for @, %26 for &, %3D for = and %25 for %"
    )


def _may_split_password(text: str, url: URL) -> bool:
    """Whether part of a password may have been read as something that errors show."""
    user, query = url.username or "", url.normalized_query
    passwords = sum(len(query.get(key, ())) for key in _PASSWORD_OPTIONS)
    query_may_hold_password = passwords > 0 or "@" in text.partition("?")[2]
    if url.password is not None:
        has_stray_at = text.split(":", 2)[2].count("@") > 1
    else:
        in_option_name = re.search(r"[?&][^=]*@", text)
        has_stray_at = bool(in_option_name) or "@" in f"{url.host}{url.database}"
    return (
        has_stray_at
        or not text.isprintable()
        or ":" in user
        or text.lower().count("password=") != passwords
        or (query_may_hold_password and _has_unknown_option(query))
    )


def _has_unknown_option(names: Iterable[str]) -> bool:
    """An & or ? in a password makes the rest of it an option, which the driver would name."""
    try:
        from psycopg.pq import Conninfo
    except ImportError:
        return False  # opening the database says that the driver is missing
    return not {option.keyword.decode() for option in Conninfo.get_defaults()}.issuperset(names)
