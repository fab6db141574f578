"""Games that are finished or put aside, and the chunks that hold every game's moves."""

import logging
from collections.abc import Sequence

from sqlalchemy import Connection, literal, select

from game.store.database import Database
from game.store.documents import Chunk, SavedGame, decode, encode
from game.store.errors import Damaged
from game.store.tables import chunks, games
from game.store.upsert import put

log = logging.getLogger(__name__)


def load_chunks(database: Database, game_id: str, numbers: range) -> dict[int, Chunk]:
    wanted = chunks.c.game_id == game_id, chunks.c.number.between(numbers[0], numbers[-1])
    with database.connect() as connection:
        rows = connection.execute(select(chunks.c.number, chunks.c.data).where(*wanted)).all()
    return {number: decode(data, Chunk) for number, data in rows}


def put_chunk(player_id: str, game_id: str, chunk: Chunk, connection: Connection) -> None:
    place = {"game_id": game_id, "number": chunk.number, "player_id": player_id}
    put(connection, chunks, place | {"data": encode(chunk)})


def put_game(player_id: str, game: SavedGame, connection: Connection) -> None:
    put(connection, games, {"id": game.id, "player_id": player_id, "data": encode(game)})


def add_whole(
    player_id: str, new: Sequence[tuple[SavedGame, Sequence[Chunk]]], connection: Connection
) -> None:
    """Store games that have no rows yet, with their chunks, in two statements."""
    owner = {"player_id": player_id}
    connection.execute(
        games.insert(), [owner | {"id": game.id, "data": encode(game)} for game, _ in new]
    )
    chunk_rows = [
        owner | {"game_id": game.id, "number": chunk.number, "data": encode(chunk)}
        for game, its_chunks in new
        for chunk in its_chunks
    ]
    if chunk_rows:
        connection.execute(chunks.insert(), chunk_rows)


def load_game(database: Database, player_id: str, game_id: str) -> SavedGame | None:
    if not game_id.isprintable():  # PostgreSQL would choke on a NUL
        return None
    query = select(games.c.data).where(games.c.id == game_id, games.c.player_id == player_id)
    with database.connect() as connection:
        data = connection.scalar(query)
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


def copy_chunks(game_id: str, copy_id: str, connection: Connection) -> None:
    copies = select(literal(copy_id), chunks.c.number, chunks.c.player_id, chunks.c.data)
    copies = copies.where(chunks.c.game_id == game_id)
    connection.execute(chunks.insert().from_select(chunks.columns.keys(), copies))


def drop_game(game_id: str, connection: Connection) -> None:
    connection.execute(games.delete().where(games.c.id == game_id))


def drop_chunks_after(game_id: str, number: int, connection: Connection) -> None:
    connection.execute(chunks.delete().where(chunks.c.game_id == game_id, chunks.c.number > number))
