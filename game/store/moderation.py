"""The host's removal of a name from public view."""

from sqlalchemy import select

from game.store import entries, links, results, tables
from game.store.database import Database


def remove(database: Database, listed_id: str) -> bool:
    """Takes the id of an entry or of a result, or a link's token. Says whether it was known."""
    entry = tables.entries.c.id == listed_id
    with database.transaction() as connection:
        token = connection.scalar(select(tables.entries.c.token).where(entry)) or listed_id
        found = [
            links.set_name(token, None, connection),
            entries.remove(connection, entry),
            results.remove(listed_id, connection),
        ]
    return any(found)
