"""Secrets that the server makes for itself."""

from secrets import token_hex

from sqlalchemy import select

from game.store.database import Database
from game.store.tables import secrets
from game.store.upsert import insert_into


def secret(database: Database, name: str) -> bytes:
    """Made on first use. If two servers do that at once, both get the one that was stored."""
    query = select(secrets.c.value).where(secrets.c.name == name)
    with database.connect() as connection:
        while (value := connection.scalar(query)) is None:
            offer = insert_into(connection, secrets).on_conflict_do_nothing()
            connection.execute(offer, {"name": name, "value": token_hex(32)})
    return bytes.fromhex(value)
