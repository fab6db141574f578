"""Games that are finished or put aside, and the pages that hold every game's moves."""

import logging

from sqlalchemy import ColumnElement, Connection, literal, select

from game.store.database import Database
from game.store.documents import Page, SavedGame, decode, encode
from game.store.errors import Damaged
from game.store.tables import games, links, pages

log = logging.getLogger(__name__)


def load_pages(database: Database, game_id: str, numbers: range) -> dict[int, Page]:
    wanted = pages.c.game_id == game_id, pages.c.number.between(numbers[0], numbers[-1])
    with database.connect() as connection:
        rows = connection.execute(select(pages.c.number, pages.c.data).where(*wanted)).all()
    return {number: decode(data, Page) for number, data in rows}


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
    return _load_one(database, game_id, games.c.id == game_id, games.c.player_id == player_id)


def load_linked(database: Database, token: str) -> SavedGame | None:
    return _load_one(database, token, links.c.token == token, games.c.id == links.c.game_id)


def _load_one(database: Database, asked: str, *where: ColumnElement[bool]) -> SavedGame | None:
    if not asked.isprintable():  # PostgreSQL would choke on a NUL
        return None
    with database.connect() as connection:
        data = connection.scalar(select(games.c.data).where(*where))
    return None if data is None else decode(data, SavedGame)


def load_all(database: Database, player_id: str) -> list[SavedGame]:
    """One that is damaged is logged and left out, so that it does not cost the rest."""
    query = select(games.c.id, games.c.data).where(games.c.player_id == player_id)
    with database.connect() as connection:
        rows = connection.execute(query).all()
    found = []
    for game_id, data in rows:
        try:
            found.append(decode(data, SavedGame))
        except Damaged as error:
            log.error("game %s: %s", game_id, error)
    return found


def put_link(game: SavedGame, connection: Connection) -> None:
    connection.execute(links.insert(), {"token": game.token, "game_id": game.id})


def copy_pages(game_id: str, copy_id: str, connection: Connection) -> None:
    copies = select(literal(copy_id), pages.c.number, pages.c.player_id, pages.c.data)
    copies = copies.where(pages.c.game_id == game_id)
    connection.execute(pages.insert().from_select(pages.columns.keys(), copies))


def drop_game(game_id: str, connection: Connection) -> None:
    connection.execute(games.delete().where(games.c.id == game_id))


def drop_pages_after(game_id: str, number: int, connection: Connection) -> None:
    connection.execute(pages.delete().where(pages.c.game_id == game_id, pages.c.number > number))
