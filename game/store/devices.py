"""The browsers that act as a player, and the key with which another can join them."""

import time

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.leaderboard import entries
from game.store.tables import devices, join_keys, metadata, players

#: Beyond this, the browser that joined longest ago is signed out.
MOST_JOINED = 50


def add_first(player_id: str, session_id: str, connection: Connection) -> None:
    connection.execute(devices.insert(), {"id": session_id, "player_id": player_id})


def add_joined(player_id: str, session_id: str, connection: Connection) -> None:
    row = {"id": session_id, "player_id": player_id, "joined": time.time()}
    connection.execute(devices.insert(), row)
    _sign_out_surplus(player_id, connection)


def hand_over(giver_id: str, taker_id: str, connection: Connection) -> None:
    """Move all of one player's rows to another. The giver's own row and key go."""
    entries.remove_outdone(connection, (giver_id, taker_id))
    void_key(giver_id, connection)
    theirs = devices.c.player_id == giver_id
    connection.execute(devices.update().where(theirs), {"joined": time.time()})
    for table in metadata.sorted_tables:
        if "player_id" in table.c:
            connection.execute(
                table.update().where(table.c.player_id == giver_id), {"player_id": taker_id}
            )
    _sign_out_surplus(taker_id, connection)
    connection.execute(players.delete().where(players.c.id == giver_id))


def _sign_out_surplus(player_id: str, connection: Connection) -> None:
    joined = select(devices.c.id).where(
        devices.c.player_id == player_id, devices.c.joined.is_not(None)
    )
    surplus = connection.scalars(joined.order_by(devices.c.joined.desc())).all()[MOST_JOINED:]
    connection.execute(devices.delete().where(devices.c.id.in_(surplus)))


def sign_out_others(player_id: str, session_id: str, connection: Connection) -> None:
    others = devices.c.player_id == player_id, devices.c.id != session_id
    connection.execute(devices.delete().where(*others))


def count(database: Database, player_id: str) -> int:
    return len(database.read(select(devices.c.id).where(devices.c.player_id == player_id)))


def has_key(database: Database, player_id: str) -> bool:
    return bool(database.read(select(join_keys).where(join_keys.c.player_id == player_id)))


def replace_key(player_id: str, digest: str, connection: Connection) -> None:
    void_key(player_id, connection)
    connection.execute(join_keys.insert(), {"player_id": player_id, "digest": digest})


def void_key(player_id: str, connection: Connection) -> None:
    connection.execute(join_keys.delete().where(join_keys.c.player_id == player_id))
