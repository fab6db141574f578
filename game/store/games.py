"""Games that have an ending or were put aside, and the chunks that hold every line's moves."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.documents import decode, decode_rows, encode
from game.store.documents.game import Chunk, SavedGame
from game.store.tables import chunks, games
from game.store.upsert import put


def load_game(database: Database, player_id: str, game_id: str) -> SavedGame | None:
    if not game_id.isprintable():  # PostgreSQL would choke on a NUL
        return None
    query = select(games.c.data).where(games.c.id == game_id, games.c.player_id == player_id)
    found = database.read(query)
    return decode(found[0].data, SavedGame) if found else None


def load_all(database: Database, player_id: str) -> list[SavedGame]:
    query = select(games.c.id, games.c.data).where(games.c.player_id == player_id)
    return decode_rows(database.read(query), SavedGame)


def put_game(player_id: str, game: SavedGame, connection: Connection) -> None:
    put(connection, games, {"id": game.id, "player_id": player_id, "data": encode(game)})


def add_whole(
    player_id: str, new: Sequence[tuple[SavedGame, Sequence[Chunk]]], connection: Connection
) -> None:
    """Store games that have no rows yet, with their chunks, in two statements."""
    rows = [{"id": game.id, "player_id": player_id, "data": encode(game)} for game, _ in new]
    connection.execute(games.insert(), rows)
    if chunk_rows := [_row(player_id, game.line.key, one) for game, its in new for one in its]:
        connection.execute(chunks.insert(), chunk_rows)


def drop_game(game_id: str, connection: Connection) -> None:
    """Its reviews and links go with it. Its chunks stay."""
    connection.execute(games.delete().where(games.c.id == game_id))


def load_chunks(database: Database, line_key: str, numbers: Sequence[int]) -> dict[int, Chunk]:
    wanted = chunks.c.line == line_key, chunks.c.number.between(numbers[0], numbers[-1])
    rows = database.read(select(chunks.c.number, chunks.c.data).where(*wanted))
    return {number: decode(data, Chunk) for number, data in rows}


def put_chunk(player_id: str, line_key: str, chunk: Chunk, connection: Connection) -> None:
    put(connection, chunks, _row(player_id, line_key, chunk))


def drop_chunks(line_key: str, first: int, connection: Connection) -> None:
    connection.execute(chunks.delete().where(chunks.c.line == line_key, chunks.c.number >= first))


def _row(player_id: str, line_key: str, chunk: Chunk) -> dict[str, object]:
    return {"line": line_key, "number": chunk.number, "player_id": player_id, "data": encode(chunk)}
