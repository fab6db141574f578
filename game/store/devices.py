"""The browsers that act as a player, and the key with which another can join them."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from game.store import tables, totals
from game.store.database import Database
from game.store.leaderboard import entries
from game.store.tables import devices, join_keys, metadata, players, signed_out
from game.store.timeouts import without_timeouts

#: Beyond this, the browser that joined longest ago is signed out.
MOST_JOINED = 50
#: How many of a player's signed-out browsers are remembered.
MOST_SIGNED_OUT = 100


class Label(NamedTuple):
    browser: str | None = None
    system: str | None = None


class Device(NamedTuple):
    session_id: str
    label: Label
    added: float | None
    used: int | None


def add(player_id: str, session_id: str, label: Label, connection: Connection) -> None:
    now = time.time()
    row = {"id": session_id, "player_id": player_id, "added": now, "used": int(now)}
    connection.execute(devices.insert(), row | label._asdict())


def add_joined(player_id: str, session_id: str, label: Label, connection: Connection) -> None:
    add(player_id, session_id, label, connection)
    connection.execute(devices.update().where(devices.c.id == session_id), {"joined": time.time()})
    _sign_out_surplus(player_id, connection)


def relabel(session_id: str, label: Label, connection: Connection) -> None:
    connection.execute(devices.update().where(devices.c.id == session_id), label._asdict())


def hand_over(giver_id: str, taker_id: str, connection: Connection) -> None:
    """Move all of one player's rows to another. The giver's own row and key go."""
    entries.remove_outdone(connection, (giver_id, taker_id))
    void_key(giver_id, connection)
    theirs = devices.c.player_id == giver_id
    connection.execute(devices.update().where(theirs), {"joined": time.time()})
    with without_timeouts():  # a history may be of any size
        for table in metadata.sorted_tables:
            if "player_id" in table.c and table is not tables.totals:
                moving = table.update().where(table.c.player_id == giver_id)
                connection.execute(moving, {"player_id": taker_id})
        totals.recount([giver_id, taker_id], connection)
        connection.execute(players.delete().where(players.c.id == giver_id))
    _sign_out_surplus(taker_id, connection)


def _sign_out_surplus(player_id: str, connection: Connection) -> None:
    joined = select(devices.c.id).where(
        devices.c.player_id == player_id, devices.c.joined.is_not(None)
    )
    surplus = connection.scalars(joined.order_by(devices.c.joined.desc())).all()[MOST_JOINED:]
    sign_out(player_id, surplus, connection)


def sign_out_others(player_id: str, session_id: str, connection: Connection) -> None:
    others = devices.c.player_id == player_id, devices.c.id != session_id
    sign_out(player_id, connection.scalars(select(devices.c.id).where(*others)).all(), connection)


def sign_out(player_id: str, session_ids: Sequence[str], connection: Connection) -> None:
    connection.execute(devices.delete().where(devices.c.id.in_(session_ids)))
    for session_id in session_ids:
        row = {"id": session_id, "player_id": player_id, "since": time.time()}
        connection.execute(signed_out.insert(), row)
    theirs = select(signed_out.c.id).where(signed_out.c.player_id == player_id)
    oldest = connection.scalars(theirs.order_by(signed_out.c.since.desc())).all()[MOST_SIGNED_OUT:]
    connection.execute(signed_out.delete().where(signed_out.c.id.in_(oldest)))


def players_left_by(database: Database, session_ids: Sequence[str]) -> set[str]:
    """The players from whom any of these sessions was signed out."""
    query = select(signed_out.c.player_id).where(signed_out.c.id.in_(session_ids))
    return {row.player_id for row in database.read(query)}


def of_player(database: Database, player_id: str) -> list[Device]:
    rows = database.read(select(devices).where(devices.c.player_id == player_id))
    return [Device(row.id, Label(row.browser, row.system), row.added, row.used) for row in rows]


def has_key(database: Database, player_id: str) -> bool:
    return bool(database.read(select(join_keys).where(join_keys.c.player_id == player_id)))


def replace_key(player_id: str, digest: str, connection: Connection) -> None:
    void_key(player_id, connection)
    connection.execute(join_keys.insert(), {"player_id": player_id, "digest": digest})


def void_key(player_id: str, connection: Connection) -> None:
    connection.execute(join_keys.delete().where(join_keys.c.player_id == player_id))
