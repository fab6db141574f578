"""The secret from which the daily boards are dealt."""

from secrets import token_hex

from sqlalchemy import select

from game.store.database import Database
from game.store.tables import secrets
from game.store.upsert import insert_into


def secret(database: Database) -> bytes:
    """Made on first use. If two servers do that at once, both get the one that was stored."""
    query = select(secrets.c.value).where(secrets.c.name == "daily")
    with database.connect() as connection:
        while (value := connection.scalar(query)) is None:
            offer = insert_into(connection, secrets).on_conflict_do_nothing()
            connection.execute(offer, {"name": "daily", "value": token_hex(32)})
    return bytes.fromhex(value)
