"""The leaderboards: one for each kind of game, and one for each day."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from game.store import ranks
from game.store.database import Database
from game.store.tables import entries


class Entry(NamedTuple):
    id: str
    board: str
    player_id: str
    game_id: str
    token: str  #: of its replay
    name: str
    score: int
    top_tile: int
    moves: int
    submitted: float


Ranked = tuple[int, Entry]

_ON_BOARD = select(entries).where(entries.c.board == bindparam("board"))
_TOP = _ON_BOARD.order_by(entries.c.score.desc(), entries.c.submitted).limit(bindparam("most"))
_OWN = _ON_BOARD.where(entries.c.player_id == bindparam("player"))


def top(database: Database, board: str, most: int) -> list[Ranked]:
    with database.connect() as connection:
        rows = connection.execute(_TOP, {"board": board, "most": most}).all()
    found = [Entry(*row) for row in rows]
    places: dict[int, int] = {}
    return [(places.setdefault(entry.score, place), entry) for place, entry in enumerate(found, 1)]


def own(database: Database, board: str, player_id: str) -> Ranked | None:
    with database.connect() as connection:
        row = connection.execute(_OWN, {"board": board, "player": player_id}).first()
        return None if row is None else (ranks.rank(connection, board, row.score), Entry(*row))


def rank(database: Database, board: str, score: int) -> int:
    with database.connect() as connection:
        return ranks.rank(connection, board, score)


def boards(database: Database) -> list[str]:
    with database.connect() as connection:
        return sorted(connection.scalars(select(entries.c.board).distinct()))


def listed_games(database: Database, player_id: str) -> set[str]:
    with database.connect() as connection:
        query = select(entries.c.game_id).where(entries.c.player_id == player_id)
        return set(connection.scalars(query))


def offer(entry: Entry, connection: Connection) -> None:
    """List an entry, unless its player has one on that board that is at least as good."""
    old = connection.execute(_OWN, {"board": entry.board, "player": entry.player_id}).first()
    if old and old.score >= entry.score:
        return
    removed = _delete(connection, entries.c.id == old.id) if old else []
    connection.execute(entries.insert(), entry._asdict())
    ranks.adjust(connection, [*removed, (entry.board, entry.score, 1)])


def remove(connection: Connection, which: ColumnElement[bool]) -> int:
    removed = _delete(connection, which)
    ranks.adjust(connection, removed)
    return len(removed)


def remove_by_id(database: Database, entry_id: str) -> bool:
    with database.transaction() as connection:
        return bool(remove(connection, entries.c.id == entry_id))


def _delete(connection: Connection, which: ColumnElement[bool]) -> list[tuple[str, int, int]]:
    gone = entries.delete().where(which).returning(entries.c.board, entries.c.score)
    return [(board, score, -1) for board, score in connection.execute(gone)]
