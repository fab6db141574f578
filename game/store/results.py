"""Each link's own table: the best result of every player who took up its challenge."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.tables import links, results

MOST_RESULTS = 100


class Result(NamedTuple):
    id: str
    token: str  #: of the link
    player_id: str
    name: str
    score: int
    top_tile: int
    moves: int
    undone: bool
    hinted: bool
    submitted: float


class NoRoom(Exception):
    """The table is full, or its link has gone."""


def load(database: Database, token: str) -> list[Result]:
    """The highest score first."""
    query = select(results).where(results.c.token == token)
    with database.connect() as connection:
        rows = connection.execute(query.order_by(results.c.score.desc(), results.c.submitted))
        return [Result(*row) for row in rows]


def tables_of(database: Database, player_id: str) -> list[str]:
    """The tokens of the links on which a player has a result."""
    query = select(results.c.token).where(results.c.player_id == player_id)
    with database.connect() as connection:
        return list(connection.scalars(query))


def offer(result: Result, connection: Connection) -> None:
    """List a result, unless its player has one in that table that is at least as good."""
    # Holding the link's row makes players take turns, so that two cannot take the last place.
    link = select(links.c.token).where(links.c.token == result.token).with_for_update()
    if not connection.scalar(link):
        raise NoRoom
    listed = connection.execute(select(results).where(results.c.token == result.token)).all()
    old = next((row for row in listed if row.player_id == result.player_id), None)
    if old and old.score >= result.score:
        return
    if old:
        remove(old.id, connection)
    elif len(listed) >= MOST_RESULTS:
        raise NoRoom
    connection.execute(results.insert(), result._asdict())


def remove(result_id: str, connection: Connection) -> bool:
    return bool(connection.execute(results.delete().where(results.c.id == result_id)).rowcount)
