"""Each player's best score on each leaderboard. A link's results are a leaderboard of its own."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from game.store import names, tables
from game.store.database import Database
from game.store.leaderboard import ranks
from game.store.tables import entries, links

#: How many are shown of a public leaderboard, and the most that a link's takes.
TOP = 100


class Entry(Struct, frozen=True, kw_only=True):
    id: str
    leaderboard: str
    link: str | None = None  #: the token of the link whose leaderboard this is
    player_id: str
    game_id: str
    token: str  #: of its replay, if it has one
    name: str
    score: int
    top_tile: int
    moves: int
    undone: bool = False
    hinted: bool = False
    seconds: float | None = None  #: that its game took
    seen: bool = False  #: by the owner of its link
    submitted: float


class Placed(NamedTuple):
    rank: int
    entry: Entry


class NoRoom(Exception):
    """A link's leaderboard is full, or the link has gone."""


_ALL = select(entries, tables.names.c.name).join(
    tables.names, tables.names.c.id == entries.c.name_id
)
_BEST_FIRST = _ALL.order_by(entries.c.score.desc(), entries.c.submitted)
_TOP = _BEST_FIRST.where(entries.c.leaderboard == bindparam("on")).limit(bindparam("most"))
_OWN = _ALL.where(entries.c.leaderboard == bindparam("on"), entries.c.player_id == bindparam("of"))


def link_leaderboard(token: str) -> str:
    return f"link-{token}"


def weekly(leaderboard: str, day: date) -> str:
    """That of the week with this day in it, from Monday to Sunday.

    >>> weekly("4-even", date(2027, 1, 3))
    '4-even/2026-W53'
    """
    return f"{leaderboard}/{day:%G-W%V}"


def is_weekly(leaderboard: str) -> bool:
    return "/" in leaderboard


def _entries(rows: Sequence[object]) -> list[Entry]:
    return msgspec.convert(rows, list[Entry], from_attributes=True)


def top(database: Database, leaderboard: str, most: int) -> list[Placed]:
    """Equal scores share a rank."""
    found = _entries(database.read(_TOP, on=leaderboard, most=most))
    places: dict[int, int] = {}
    return [Placed(places.setdefault(one.score, place), one) for place, one in enumerate(found, 1)]


def own(database: Database, leaderboard: str, player_id: str) -> Entry | None:
    return next(iter(_entries(database.read(_OWN, on=leaderboard, of=player_id))), None)


def by_id(database: Database, entry_id: str) -> Entry | None:
    if not entry_id.isprintable():  # PostgreSQL would choke on a NUL
        return None
    return next(iter(_entries(database.read(_ALL.where(entries.c.id == entry_id)))), None)


def of_player(database: Database, player_id: str) -> list[Entry]:
    return _entries(database.read(_ALL.where(entries.c.player_id == player_id)))


def latest_public(database: Database, player_id: str) -> Entry | None:
    theirs = _ALL.where(entries.c.player_id == player_id, entries.c.link.is_(None))
    latest = theirs.order_by(entries.c.submitted.desc()).limit(1)
    return next(iter(_entries(database.read(latest))), None)


def public_leaderboards(database: Database) -> list[str]:
    query = select(entries.c.leaderboard).where(entries.c.link.is_(None)).distinct()
    return sorted(name for (name,) in database.read(query))


def offer(entry: Entry, connection: Connection) -> None:
    """List an entry, unless its player has one on that leaderboard that is at least as good."""
    # Holding the link's row makes players take turns, so that two cannot take the last place.
    link = select(links.c.token).where(links.c.token == entry.link).with_for_update()
    if entry.link and not connection.scalar(link):
        raise NoRoom
    old = connection.execute(_OWN, {"on": entry.leaderboard, "of": entry.player_id}).first()
    if old and old.score >= entry.score:
        return
    removed = _delete(connection, entries.c.id == old.id) if old else []
    listed = select(func.count()).where(entries.c.link == entry.link)
    if entry.link and connection.execute(listed).scalar_one() >= TOP:
        raise NoRoom
    row = msgspec.structs.asdict(entry)
    row["name_id"] = names.id_of(entry.player_id, row.pop("name"), connection)
    connection.execute(entries.insert(), row)
    _tally(connection, [entry], removed)


def remove(connection: Connection, which: ColumnElement[bool]) -> None:
    _tally(connection, [], _delete(connection, which))


def remove_one(entry_id: str, connection: Connection) -> None:
    remove(connection, entries.c.id == entry_id)


def _of_same_game(entry: Entry) -> ColumnElement[bool]:
    return (entries.c.player_id == entry.player_id) & (entries.c.game_id == entry.game_id)


def remove_game(entry: Entry, connection: Connection) -> None:
    """From every leaderboard that lists it."""
    remove(connection, _of_same_game(entry))


def rename(entry: Entry, name: str, connection: Connection) -> None:
    name_id = names.id_of(entry.player_id, name, connection)
    connection.execute(entries.update().where(_of_same_game(entry)), {"name_id": name_id})


def remove_outdone(connection: Connection, player_ids: Sequence[str]) -> None:
    """Where several of these players are on one leaderboard, leave only the best of them."""
    found = connection.execute(_BEST_FIRST.where(entries.c.player_id.in_(player_ids))).all()
    best = {row.leaderboard: row.id for row in reversed(found)}
    remove(connection, entries.c.id.in_({row.id for row in found} - set(best.values())))


def _delete(connection: Connection, which: ColumnElement[bool]) -> list[Entry]:
    """SQLite before 3.35 has no RETURNING."""
    gone = _entries(connection.execute(_ALL.where(which).with_for_update(of=entries)).all())
    if gone:
        connection.execute(
            entries.delete().where(entries.c.id == bindparam("gone")),
            [{"gone": one.id} for one in gone],
        )
    return gone


def _tally(connection: Connection, added: list[Entry], removed: list[Entry]) -> None:
    """A link's entries are all shown, so they need no tally, and can go when the link does."""
    changes = [(one, 1) for one in added] + [(one, -1) for one in removed]
    ranks.adjust(connection, [(e.leaderboard, e.score, n) for e, n in changes if not e.link])
