"""A player's games: one row each, which SQL finds, orders and pages."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, select

from game.store import totals
from game.store.database import Database
from game.store.documents import decode, decode_rows, encode
from game.store.documents.game import ID_LENGTH, SavedGame, Standing
from game.store.tables import former_ids, games
from game.store.upsert import insert_into, put

Row = dict[str, object]


class Outline(NamedTuple):
    """Enough of a game to tell whether another may be the same."""

    id: str
    likeness: str
    from_file: bool
    moves: int
    family: str | None


_OWN = games.c.player_id == bindparam("of")
_GAMES = select(games.c.id, games.c.data).where(_OWN)
_BY_ID = _GAMES.where(games.c.id == bindparam("id"))
_LISTED = games.c.played.is_not(None)
_NEWEST_FIRST = games.c.played.desc(), games.c.id.desc()


def _page(*order: Any) -> Select[Any]:
    """The games before the page are skipped in the index alone."""
    ids = select(games.c.id).where(_OWN, _LISTED).order_by(*order).correlate(None)
    on_page = ids.limit(bindparam("count")).offset(bindparam("skip")).subquery()
    query = select(games.c.id, games.c.data).join(on_page, on_page.c.id == games.c.id)
    return query.order_by(*_NEWEST_FIRST)


_PAGE_FROM_NEWEST, _PAGE_FROM_OLDEST = _page(*_NEWEST_FIRST), _page(games.c.played, games.c.id)
_PROGRESS = _GAMES.where(games.c.kind == bindparam("kind"), games.c.progress.is_not(None))
_LATEST_PROGRESS = _PROGRESS.order_by(games.c.progress.desc()).limit(bindparam("count"))


def row_of(player_id: str, game: SavedGame, *, from_file: bool = False) -> Row:
    earned = game.family_earned
    counts = not game.parent and game.own_moves > 0
    may_be_submitted = game.standing is Standing.RANKED and game.ended and not game.submission
    return {
        "id": game.id,
        "player_id": player_id,
        "kind": game.kind,
        "score": game.score,
        "likeness": game.likeness,
        "from_file": from_file,
        "played": game.earned.played if game.listed else None,
        "progress": earned.played if game.counts_for_progress else None,
        "leaderboard": game.leaderboard if may_be_submitted else None,
        "day": str(game.day) if game.is_daily_attempt else None,
        "challenge": game.challenge.token if game.challenge and game.listed else None,
        "family": game.family,
        "games": int(counts),
        "won": int(counts and earned.won),
        "own_won": int(counts and earned.won and not game.is_practice),
        "moves": game.own_moves,
        "data": encode(game),
    }


def save(player_id: str, game: SavedGame, connection: Connection) -> None:
    """From then on it is more than a file's copy: it may be in play, or have a link or copies."""
    totals.count(game.id, -1, connection)
    put(connection, games, row_of(player_id, game))
    totals.count(game.id, 1, connection)


def add_all(player_id: str, rows: Sequence[Row], connection: Connection) -> None:
    """Those that are there already stay as they are. It ends with a recount."""
    connection.execute(insert_into(connection, games).on_conflict_do_nothing(), rows)
    totals.recount([player_id], connection)


def raise_first(player_id: str, game: SavedGame, connection: Connection) -> None:
    """Save a game whose copies have come from a file. Its player's totals need a recount."""
    row = row_of(player_id, game)
    del row["from_file"]
    connection.execute(games.update().where(games.c.id == game.id), row)


def set_aside(ids: Collection[str], connection: Connection) -> None:
    """Neither list nor count these, until they are played. Their totals need a recount."""
    nothing = dict.fromkeys(("played", "progress", "challenge")) | {"games": 0, "moves": 0}
    hiding = games.update().where(games.c.id == bindparam("hidden"), games.c.from_file)
    connection.execute(hiding.values(**nothing, won=0, own_won=0), [{"hidden": id} for id in ids])


def load(database: Database, player_id: str, game_id: str) -> SavedGame | None:
    if not game_id.isprintable():  # PostgreSQL would choke on a NUL
        return None
    found = database.read(_BY_ID, of=player_id, id=game_id)
    return decode(found[0].data, SavedGame) if found else None


def present_id(database: Database, former_id: str) -> str:
    """Earlier releases gave a game further ids, most of which began with its first."""
    first, rest = former_id[:ID_LENGTH], former_id[ID_LENGTH:]
    if not former_id.isprintable() or rest[:1] not in ("", "-"):
        return former_id
    found = database.read(select(former_ids.c.game_id).where(former_ids.c.id == first))
    return found[0].game_id if found else first


def load_many(database: Database, player_id: str, ids: Collection[str]) -> list[SavedGame]:
    return _read(database, _GAMES.where(games.c.id.in_(ids)).order_by(*_NEWEST_FIRST), of=player_id)


def page(database: Database, player_id: str, wanted: range, listed: int) -> list[SavedGame]:
    """Of the `listed` games in the history, newest first. It counts from the nearer end."""
    wanted = range(listed)[wanted.start : wanted.stop]
    after = listed - wanted.stop
    query = _PAGE_FROM_OLDEST if after < wanted.start else _PAGE_FROM_NEWEST
    return _read(database, query, of=player_id, count=len(wanted), skip=min(after, wanted.start))


def listed_ids(database: Database, player_id: str) -> list[str]:
    query = select(games.c.id).where(_OWN, _LISTED).order_by(*_NEWEST_FIRST)
    return [row.id for row in database.read(query, of=player_id)]


def outlines(database: Database, player_id: str) -> list[Outline]:
    query = select(*(games.c[name] for name in Outline._fields)).where(_OWN, _LISTED)
    return [Outline(*row) for row in database.read(query, of=player_id)]


def latest_progress(database: Database, player_id: str, kind: str, count: int) -> list[SavedGame]:
    return _read(database, _LATEST_PROGRESS, of=player_id, kind=kind, count=count)


def best_unsubmitted(database: Database, player_id: str, leaderboard: str) -> list[SavedGame]:
    query = _GAMES.where(games.c.leaderboard == leaderboard).order_by(games.c.score.desc())
    return _read(database, query.limit(1), of=player_id)


def daily_attempts(database: Database, player_id: str, days: Collection[date]) -> list[SavedGame]:
    query = _GAMES.where(games.c.day.is_not(None), games.c.day.in_([str(day) for day in days]))
    return _read(database, query, of=player_id)


def challenge_attempts(database: Database, player_id: str, token: str = "") -> list[SavedGame]:
    """At every link, or at this one. The newest is first."""
    which = games.c.challenge == token if token else games.c.challenge.is_not(None)
    return _read(database, _GAMES.where(which).order_by(*_NEWEST_FIRST), of=player_id)


def copies(database: Database, family: str, *, listed: bool) -> list[SavedGame]:
    query = select(games.c.id, games.c.data).where(games.c.family == family)
    return _read(database, query.where(_LISTED if listed else ~_LISTED))


def _read(database: Database, query: Select[Any], **values: object) -> list[SavedGame]:
    return decode_rows(database.read(query, **values), SavedGame)
