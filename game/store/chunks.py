"""The moves of every game, a chunk to a row."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, literal, select

from game.store.database import Database
from game.store.documents import decode, encode
from game.store.documents.game import Chunk
from game.store.games import Row
from game.store.tables import chunks
from game.store.upsert import insert_into, put

_SOME = select(chunks.c.number, chunks.c.data).where(
    chunks.c.game_id == bindparam("of"),
    chunks.c.number.between(bindparam("first"), bindparam("last")),
)


def row_of(player_id: str, game_id: str, chunk: Chunk) -> Row:
    row: Row = {"game_id": game_id, "number": chunk.number, "player_id": player_id}
    return row | {"data": encode(chunk)}


def load(database: Database, game_id: str, first: int, last: int) -> dict[int, Chunk]:
    rows = database.read(_SOME, of=game_id, first=first, last=last)
    return {number: decode(data, Chunk) for number, data in rows}


def save(player_id: str, game_id: str, chunk: Chunk, connection: Connection) -> None:
    put(connection, chunks, row_of(player_id, game_id, chunk))


def add_all(rows: Sequence[Row], connection: Connection) -> None:
    """Those that are there already stay as they are."""
    if rows:
        connection.execute(insert_into(connection, chunks).on_conflict_do_nothing(), rows)


def copy(source_id: str, target_id: str, connection: Connection) -> None:
    rows = select(literal(target_id), chunks.c.number, chunks.c.player_id, chunks.c.data)
    copying = chunks.insert().from_select(
        chunks.c.keys(), rows.where(chunks.c.game_id == source_id)
    )
    connection.execute(copying)


def drop(game_id: str, first: int, connection: Connection) -> None:
    connection.execute(chunks.delete().where(chunks.c.game_id == game_id, chunks.c.number >= first))
