"""Loading a player, and saving one only if nobody else has since."""

import logging
import secrets
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, LargeBinary, bindparam, cast, literal, select

from game.store import entries, tables
from game.store.database import Database
from game.store.documents import Player, decode, encode
from game.store.errors import Damaged
from game.store.tables import damaged, players

log = logging.getLogger(__name__)

DAY = 86_400
KEEP_DAYS = 366  #: after the last change
KEEP_IDLE_DAYS = 7  #: for those who have never moved

#: Something else to write in the same transaction as the player.
Write = Callable[[Connection], object]


class Row(NamedTuple):
    """A player as loaded. Version 0 means that there is no row yet."""

    id: str
    version: int = 0
    expires: int = 0
    player: Player | None = None


_LOAD = select(players.c.version, players.c.expires, cast(players.c.data, LargeBinary)).where(
    players.c.id == bindparam("key")
)
_SWAP = players.update().where(
    players.c.id == bindparam("key"), players.c.version == bindparam("seen")
)


def load(database: Database, player_id: str) -> Row | None:
    """None if there is no such player, or no longer. Damaged data is set aside."""
    found, _ = database.run(_LOAD, {"key": player_id})
    if found is None or found[1] < time.time():
        return None
    version, expires, data = found
    try:
        return Row(player_id, version, expires, None if data is None else decode(data, Player))
    except Damaged as error:
        _set_aside(database, player_id, version, error)
        return load(database, player_id)


def save(database: Database, row: Row, player: Player, writes: Sequence[Write] = ()) -> Row | None:
    """Store the player and the writes, or nothing and give None if the row has changed."""
    days = KEEP_DAYS if player.played else KEEP_IDLE_DAYS
    saved = Row(row.id, row.version + 1, (int(time.time()) // DAY + 1 + days) * DAY, player)
    values = {"version": saved.version, "expires": saved.expires, "data": encode(player)}
    if not writes and saved.expires == row.expires:
        # Nearly every move: one statement, which leaves the index of expiry dates alone.
        del values["expires"]
        _, count = database.run(_SWAP, {"key": row.id, "seen": row.version, **values})
        return saved if count else None
    with database.transaction() as connection:
        if not row.version:
            connection.execute(players.insert(), {"id": row.id, **values})
        elif not connection.execute(_SWAP, {"key": row.id, "seen": row.version, **values}).rowcount:
            return None
        for write in writes:
            write(connection)
    return saved


def delete(database: Database, player_id: str) -> None:
    """Remove a player and all that is theirs."""
    _delete(database, players.c.id == player_id)


def delete_expired(database: Database, most: int) -> int:
    expired = players.c.expires < int(time.time())
    with database.connect() as connection:
        # Looking first needs no write lock, and usually finds nobody.
        ids = connection.scalars(select(players.c.id).where(expired).limit(most)).all()
    if ids:
        _delete(database, players.c.id.in_(ids) & expired)
    return len(ids)


def _delete(database: Database, which: ColumnElement[bool]) -> None:
    with database.transaction() as connection:
        locked = select(players.c.id).where(which).order_by(players.c.id).with_for_update()
        ids = connection.scalars(locked).all()
        entries.remove(connection, tables.entries.c.player_id.in_(ids))
        connection.execute(players.delete().where(players.c.id.in_(ids)))


def _set_aside(database: Database, player_id: str, version: int, error: Damaged) -> None:
    name = secrets.token_hex(8)
    copy = select(literal(name), players.c.id, literal(int(time.time())), players.c.data).where(
        players.c.id == player_id, players.c.version == version
    )
    with database.transaction(alone=True) as connection:
        connection.execute(damaged.insert().from_select(damaged.columns.keys(), copy))
        values = {"key": player_id, "seen": version, "version": version + 1, "data": None}
        if connection.execute(_SWAP, values).rowcount:
            log.error("%s: set aside as row %s of the table 'damaged'", error, name)
