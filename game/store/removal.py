"""Removing players with all that is theirs: at their own wish, or at the host's.

Removals and joins take turns with each other. They touch the rows of several players, and would
otherwise deadlock on PostgreSQL, or miss a player whom a join has just moved.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, select, tuple_

from game.store import names, tables
from game.store.database import Database
from game.store.leaderboard import entries
from game.store.migrate import writing
from game.store.players import Player
from game.store.tables import devices, players
from game.store.timeouts import without_timeouts


def remove_player_of(database: Database, session_id: str) -> bool:
    """Whichever player the session belongs to by now. Says whether it has one."""
    owner = select(devices.c.player_id).where(devices.c.id == session_id).scalar_subquery()
    with writing(database, alone=True) as connection:
        _lock(connection, players.c.id == owner)
        removed = _remove(connection, players.c.id == owner)  # unless signed out while it waited
    if removed:
        database.erase_deleted()
    return bool(removed)


def remove_unchanged(database: Database, absent: Sequence[Player]) -> int:
    """Those who have not come back since they were read. Gives how many."""
    as_read = [(player.id, player.version, player.seen) for player in absent]
    unchanged = tuple_(players.c.id, players.c.version, players.c.seen).in_(as_read)
    by_index = players.c.id.in_([player.id for player in absent])
    with writing(database, alone=True) as connection:
        return _remove(connection, by_index & unchanged)


def _remove(connection: Connection, which: ColumnElement[bool]) -> int:
    ids = _lock(connection, which)
    entries.remove(connection, tables.entries.c.player_id.in_(ids))
    names.erase(ids, connection)
    with without_timeouts():  # a history may be of any size
        connection.execute(players.delete().where(players.c.id.in_(ids)))
    return len(ids)


def _lock(connection: Connection, which: ColumnElement[bool]) -> Sequence[str]:
    return connection.scalars(select(players.c.id).where(which).with_for_update()).all()
