"""Each player's puzzles. They outlive the games that they came from."""

import logging
from collections.abc import Collection

from sqlalchemy import Connection, select

from game.store import upsert
from game.store.database import Database
from game.store.documents import Puzzle, decode, encode
from game.store.errors import Damaged
from game.store.tables import puzzles

log = logging.getLogger(__name__)


def load_all(database: Database, player_id: str) -> list[Puzzle]:
    """One that is damaged is logged and left out, so that it does not cost the rest."""
    query = select(puzzles.c.id, puzzles.c.data).where(puzzles.c.player_id == player_id)
    with database.connect() as connection:
        rows = connection.execute(query).all()
    found = []
    for puzzle_id, data in rows:
        try:
            found.append(decode(data, Puzzle))
        except Damaged as error:
            log.error("puzzle %s: %s", puzzle_id, error)
    return found


def put(player_id: str, puzzle: Puzzle, connection: Connection) -> None:
    row = {"id": puzzle.id, "player_id": player_id, "data": encode(puzzle)}
    upsert.put(connection, puzzles, row)


def keep_only(player_id: str, ids: Collection[str], connection: Connection) -> None:
    others = puzzles.c.player_id == player_id, puzzles.c.id.not_in(ids)
    connection.execute(puzzles.delete().where(*others))
