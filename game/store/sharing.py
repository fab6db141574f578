"""The public links to shared endings, and the name that each may carry."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.documents import decode
from game.store.documents.game import Ending, SavedGame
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
    for data, owner_id, name in database.read(query):
        game = decode(data, SavedGame)
        for line in game.lines:
            if isinstance(line, Ending) and line.token == token:
                return Shared(game.on(line.key), owner_id, name)
    return None


def put(token: str, game_id: str, connection: Connection) -> None:
    connection.execute(links.insert(), {"token": token, "game_id": game_id})


def set_name(token: str, name: str | None, connection: Connection) -> bool:
    """Says whether there is such a link."""
    renaming = links.update().where(links.c.token == token)
    return bool(connection.execute(renaming, {"name": name}).rowcount)
