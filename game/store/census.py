"""Reading through every player and game, for the host's statistics."""

import time
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import Select, select

from game.store.database import Database
from game.store.documents import Progress, SavedGame, Stored, decode
from game.store.errors import Damaged
from game.store.tables import games, players

_BATCH = 1000


def all_progress(database: Database) -> Iterator[Progress]:
    query = select(players.c.id, players.c.data).where(players.c.expires >= int(time.time()))
    return _documents(database, query, Progress)


def all_games(database: Database) -> Iterator[SavedGame]:
    living = games.c.player_id == players.c.id, players.c.expires >= int(time.time())
    return _documents(database, select(games.c.id, games.c.data).where(*living), SavedGame)


def _documents(
    database: Database, query: Select[str, bytes], kind: type[Stored]
) -> Iterator[Stored]:
    """A batch at a time, so that no statement runs into its deadline. Damaged ones are left out."""
    key, last = query.selected_columns.id, ""
    while True:
        with database.connect() as connection:
            rows = connection.execute(query.where(key > last).order_by(key).limit(_BATCH)).all()
        if not rows:
            return
        last = rows[-1].id
        for _, data in rows:
            with suppress(Damaged):
                yield decode(data or b"", kind)
