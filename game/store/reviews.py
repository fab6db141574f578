"""Reviews, finished or half done. One goes when its game does, or is played on."""

from sqlalchemy import Connection, literal, select

from game.store import upsert
from game.store.database import Database
from game.store.tables import reviews


def load(database: Database, game_id: str) -> bytes | None:
    with database.connect() as connection:
        data: bytes | None = connection.scalar(
            select(reviews.c.data).where(reviews.c.game_id == game_id)
        )
    return data


def put(game_id: str, data: bytes, connection: Connection) -> None:
    upsert.put(connection, reviews, {"game_id": game_id, "data": data})


def copy(game_id: str, copy_id: str, connection: Connection) -> None:
    copied = select(literal(copy_id), reviews.c.data).where(reviews.c.game_id == game_id)
    connection.execute(reviews.insert().from_select(reviews.columns.keys(), copied))
