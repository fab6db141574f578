"""The leaderboards: one for each kind of game, and one for each day."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from game.store import ranks
from game.store.database import Database
from game.store.tables import entries


class Entry(NamedTuple):
    id: str
    leaderboard: str
    player_id: str
    game_id: str
    token: str  #: of its replay
    name: str
    score: int
    top_tile: int
    moves: int
    submitted: float


class Placed(NamedTuple):
    rank: int
    entry: Entry


_ON_LEADERBOARD = select(entries).where(entries.c.leaderboard == bindparam("leaderboard"))
_TOP = _ON_LEADERBOARD.order_by(entries.c.score.desc(), entries.c.submitted).limit(
    bindparam("most")
)
_OWN = _ON_LEADERBOARD.where(entries.c.player_id == bindparam("player"))


def top(database: Database, leaderboard: str, most: int) -> list[Placed]:
    with database.connect() as connection:
        rows = connection.execute(_TOP, {"leaderboard": leaderboard, "most": most}).all()
    found = [Entry(*row) for row in rows]
    places: dict[int, int] = {}
    return [Placed(places.setdefault(one.score, place), one) for place, one in enumerate(found, 1)]


def own(database: Database, leaderboard: str, player_id: str) -> Placed | None:
    with database.connect() as connection:
        row = connection.execute(_OWN, {"leaderboard": leaderboard, "player": player_id}).first()
        return (
            None
            if row is None
            else Placed(ranks.rank(connection, leaderboard, row.score), Entry(*row))
        )


def rank(database: Database, leaderboard: str, score: int) -> int:
    with database.connect() as connection:
        return ranks.rank(connection, leaderboard, score)


def count(database: Database, leaderboard: str) -> int:
    with database.connect() as connection:
        return ranks.count(connection, leaderboard)


def leaderboards(database: Database) -> list[str]:
    with database.connect() as connection:
        return sorted(connection.scalars(select(entries.c.leaderboard).distinct()))


def of_player(database: Database, player_id: str) -> list[Entry]:
    with database.connect() as connection:
        rows = connection.execute(select(entries).where(entries.c.player_id == player_id))
        return [Entry(*row) for row in rows]


def offer(entry: Entry, connection: Connection) -> None:
    """List an entry, unless its player has one on that leaderboard that is at least as good."""
    old = connection.execute(
        _OWN, {"leaderboard": entry.leaderboard, "player": entry.player_id}
    ).first()
    if old and old.score >= entry.score:
        return
    removed = _delete(connection, entries.c.id == old.id) if old else []
    connection.execute(entries.insert(), entry._asdict())
    ranks.adjust(connection, [*removed, (entry.leaderboard, entry.score, 1)])


def remove(connection: Connection, which: ColumnElement[bool]) -> int:
    removed = _delete(connection, which)
    ranks.adjust(connection, removed)
    return len(removed)


def _delete(connection: Connection, which: ColumnElement[bool]) -> list[tuple[str, int, int]]:
    """Gives the changes to make to the tallies. SQLite before 3.35 has no RETURNING."""
    found = connection.execute(select(entries).where(which).with_for_update())
    gone = [Entry(*row) for row in found]
    if gone:
        connection.execute(
            entries.delete().where(entries.c.id == bindparam("gone")),
            [{"gone": one.id} for one in gone],
        )
    return [(one.leaderboard, one.score, -1) for one in gone]
