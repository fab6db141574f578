"""The host's removal of a name from public view."""

from sqlalchemy import select

from game.store import sharing, tables
from game.store.database import Database
from game.store.leaderboard import entries
from game.store.migrate import writing


def remove(database: Database, listed_id: str) -> bool:
    """Takes the id of an entry or of a result, or a link's token. Says whether it was known."""
    its_link = select(tables.entries.c.token).where(tables.entries.c.id == listed_id)
    with writing(database) as connection:
        renamed = sharing.set_name(connection.scalar(its_link) or listed_id, None, connection)
        return entries.remove_one(listed_id, connection) or renamed
