"""The browsers that act as a player, and the key with which another can join them."""

import time

from sqlalchemy import Connection, func, select

from game.store.database import Database
from game.store.tables import join_keys, sessions

#: Beyond this, the browser that joined longest ago is signed out.
MOST_JOINED = 50


def add_first(player_id: str, session_id: str, connection: Connection) -> None:
    connection.execute(sessions.insert(), {"id": session_id, "player_id": player_id})


def add_joined(player_id: str, session_id: str, connection: Connection) -> None:
    row = {"id": session_id, "player_id": player_id, "joined": time.time()}
    connection.execute(sessions.insert(), row)
    sign_out_surplus(player_id, connection)


def sign_out_surplus(player_id: str, connection: Connection) -> None:
    joined = select(sessions.c.id).where(
        sessions.c.player_id == player_id, sessions.c.joined.is_not(None)
    )
    surplus = connection.scalars(joined.order_by(sessions.c.joined.desc())).all()[MOST_JOINED:]
    connection.execute(sessions.delete().where(sessions.c.id.in_(surplus)))


def sign_out_others(player_id: str, session_id: str, connection: Connection) -> None:
    others = sessions.c.player_id == player_id, sessions.c.id != session_id
    connection.execute(sessions.delete().where(*others))


def count(database: Database, player_id: str) -> int:
    query = select(func.count()).where(sessions.c.player_id == player_id)
    with database.connect() as connection:
        return connection.scalar(query) or 0


def has_key(database: Database, player_id: str) -> bool:
    query = select(join_keys.c.player_id).where(join_keys.c.player_id == player_id)
    with database.connect() as connection:
        return connection.scalar(query) is not None


def replace_key(player_id: str, digest: str, connection: Connection) -> None:
    void_key(player_id, connection)
    connection.execute(join_keys.insert(), {"player_id": player_id, "digest": digest})


def void_key(player_id: str, connection: Connection) -> None:
    connection.execute(join_keys.delete().where(join_keys.c.player_id == player_id))
