"""The public links to shared games, and the name that each may carry."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.documents import SavedGame, decode
from game.store.tables import games, links


class Shared(NamedTuple):
    game: SavedGame
    owner_id: str
    name: str | None


def load(database: Database, token: str) -> Shared | None:
    if not token.isprintable():  # PostgreSQL would choke on a NUL
        return None
    query = select(games.c.data, games.c.player_id, links.c.name).where(
        links.c.token == token, games.c.id == links.c.game_id
    )
    with database.connect() as connection:
        row = connection.execute(query).first()
    return None if row is None else Shared(decode(row.data, SavedGame), row.player_id, row.name)


def put(game: SavedGame, connection: Connection) -> None:
    connection.execute(links.insert(), {"token": game.token, "game_id": game.id})


def set_name(token: str, name: str | None, connection: Connection) -> bool:
    """Says whether there is such a link."""
    renaming = links.update().where(links.c.token == token)
    return bool(connection.execute(renaming, {"name": name}).rowcount)
