"""Reading through every player and game, for the host's commands."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, exists, select

from game.store.database import Database
from game.store.documents import decode_rows
from game.store.documents.game import SavedGame
from game.store.documents.profile import Profile
from game.store.players import Player
from game.store.tables import games, players

_BATCH = 1000


class Counted(NamedTuple):
    player: Player
    has_games: bool  #: beside the one in play


def all_players(database: Database) -> Iterator[Counted]:
    """One whose row is damaged has no profile."""
    has_games = exists().where(games.c.player_id == players.c.id).label("has_games")
    for rows in _batches(database, select(players, has_games)):
        for row in rows:
            found = decode_rows([(row.id, row.data)] if row.data else [], Profile)
            yield Counted(Player(row.id, row.version, row.seen, *found), row.has_games)


def all_games(database: Database) -> Iterator[SavedGame]:
    for rows in _batches(database, select(games.c.id, games.c.data)):
        yield from decode_rows(rows, SavedGame)


def _batches(database: Database, query: Select[Any]) -> Iterator[Sequence[Any]]:
    """So that no statement runs into its deadline, or holds up a checkpoint."""
    key, last = query.selected_columns.id, ""
    while rows := database.read(query.where(key > last).order_by(key).limit(_BATCH)):
        yield rows
        last = rows[-1].id
