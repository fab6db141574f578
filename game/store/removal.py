"""Removing players with all that is theirs: at their own wish, or once they have expired."""

import time
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, Table, select, tuple_

from game.store import tables
from game.store.database import Database
from game.store.leaderboard import entries
from game.store.migrate import writing
from game.store.tables import players

#: A request that loaded a player just before they expired may still be about to renew them.
_GRACE_SECONDS = 600
_PLAYERS_A_SWEEP = 50


def remove_player(database: Database, player_id: str) -> None:
    with writing(database) as connection:
        ids = _lock(connection, players.c.id == player_id)
        entries.remove(connection, tables.entries.c.player_id.in_(ids))
        connection.execute(players.delete().where(players.c.id.in_(ids)))


def sweep(database: Database, most_rows: int) -> bool:
    """Remove some of the expired players' rows, and say whether more may be left.

    One player can own tens of thousands of rows, and other writers wait while they are removed.
    So those go first, `most_rows` at a time, and the player's own row goes last.
    """
    expired = players.c.expires < int(time.time()) - _GRACE_SECONDS
    # Looking first needs no write lock, and usually finds nobody.
    oldest = select(players.c.id).where(expired).order_by(players.c.expires)
    ids: Sequence[str] = [row.id for row in database.read(oldest.limit(_PLAYERS_A_SWEEP))]
    if not ids:
        return False
    with writing(database) as connection:
        ids = _lock(connection, players.c.id.in_(ids) & expired)
        room = most_rows - entries.remove(connection, _some_of(tables.entries, ids, most_rows))
        for table in (tables.games, tables.chunks, tables.puzzles):
            room -= connection.execute(table.delete().where(_some_of(table, ids, room))).rowcount
        if room:
            connection.execute(players.delete().where(players.c.id.in_(ids)))
    return not room or len(ids) == _PLAYERS_A_SWEEP


def _lock(connection: Connection, which: ColumnElement[bool]) -> Sequence[str]:
    """In one order, so that two transactions cannot wait for each other."""
    query = select(players.c.id).where(which).order_by(players.c.id).with_for_update()
    return connection.scalars(query).all()


def _some_of(table: Table, player_ids: Sequence[str], most: int) -> ColumnElement[bool]:
    """A condition that picks at most `most` of these players' rows in a table."""
    owned = select(*table.primary_key).where(table.c.player_id.in_(player_ids)).limit(most)
    return tuple_(*table.primary_key).in_(owned.correlate(None))
