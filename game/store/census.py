"""Reading through every player and game, for the host's statistics."""

import time
from collections.abc import Iterator

from sqlalchemy import Select, select

from game.store.database import Database
from game.store.documents import Stored, decode_rows
from game.store.documents.game import SavedGame
from game.store.documents.profile import Profile
from game.store.tables import games, players

_BATCH = 1000


def all_profiles(database: Database) -> Iterator[Profile]:
    living = players.c.expires >= int(time.time()), players.c.data.is_not(None)
    return _documents(database, select(players.c.id, players.c.data).where(*living), Profile)


def all_games(database: Database) -> Iterator[SavedGame]:
    living = games.c.player_id == players.c.id, players.c.expires >= int(time.time())
    return _documents(database, select(games.c.id, games.c.data).where(*living), SavedGame)


def _documents(
    database: Database, query: Select[str, bytes], kind: type[Stored]
) -> Iterator[Stored]:
    """A batch at a time, so that no statement runs into its deadline."""
    key, last = query.selected_columns.id, ""
    while rows := database.read(query.where(key > last).order_by(key).limit(_BATCH)):
        yield from decode_rows(rows, kind)
        last = rows[-1].id
