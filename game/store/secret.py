"""Secrets that the server makes for itself."""

from secrets import token_hex

from sqlalchemy import select, text

from game.store.database import Database
from game.store.tables import secrets

_OFFER = text("INSERT INTO secrets VALUES (:name, :value) ON CONFLICT (name) DO NOTHING")


def secret(database: Database, name: str) -> bytes:
    """Made on first use. If two servers do that at once, both get the one that was stored."""
    query = select(secrets.c.value).where(secrets.c.name == name)
    with database.connect() as connection:
        while (value := connection.scalar(query)) is None:
            connection.execute(_OFFER, {"name": name, "value": token_hex(32)})
    return bytes.fromhex(value)
