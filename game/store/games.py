"""Games that are finished or put aside, and the pages that hold every game's moves."""

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.documents import Page, SavedGame, decode, encode
from game.store.errors import Damaged
from game.store.tables import games, pages


def load_page(database: Database, game_id: str, number: int) -> Page:
    query = select(pages.c.data).where(pages.c.game_id == game_id, pages.c.number == number)
    with database.connect() as connection:
        data = connection.scalar(query)
    if data is None:
        raise Damaged(f"page {number} of game {game_id} is missing")
    return decode(data, Page)


def put_page(player_id: str, game_id: str, page: Page, connection: Connection) -> None:
    where = (pages.c.game_id == game_id, pages.c.number == page.number)
    connection.execute(pages.delete().where(*where))
    connection.execute(
        pages.insert(),
        {"game_id": game_id, "number": page.number, "player_id": player_id, "data": encode(page)},
    )


def put_game(player_id: str, game: SavedGame, connection: Connection) -> None:
    data = encode(game)
    if not connection.execute(games.update().where(games.c.id == game.id), {"data": data}).rowcount:
        connection.execute(games.insert(), {"id": game.id, "player_id": player_id, "data": data})


def load_game(database: Database, player_id: str, game_id: str) -> SavedGame | None:
    if not game_id.isprintable():  # PostgreSQL would choke on a NUL
        return None
    query = select(games.c.data).where(games.c.id == game_id, games.c.player_id == player_id)
    with database.connect() as connection:
        data = connection.scalar(query)
    return None if data is None else decode(data, SavedGame)


def drop_game(game_id: str, connection: Connection) -> None:
    connection.execute(games.delete().where(games.c.id == game_id))


def drop_pages_after(game_id: str, number: int, connection: Connection) -> None:
    connection.execute(pages.delete().where(pages.c.game_id == game_id, pages.c.number > number))
