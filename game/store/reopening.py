"""Opening a database again in another process."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.store.database import Database
from game.store.errors import Unavailable, Unusable
from game.store.postgres import Postgres
from game.store.sqlite import SQLite, require_file


def opener_of(database: Database) -> Callable[[], Database]:
    """It can be pickled, and may hold a password."""
    if isinstance(database, SQLite):
        return partial(_existing, database.path)
    return partial(Postgres, database.engine.url)


def _existing(path: Path) -> SQLite:
    """A file that has gone missing must not be replaced by an empty one."""
    try:
        require_file(path)
        return SQLite(path)
    except Unusable as error:
        raise Unavailable(str(error)) from None
