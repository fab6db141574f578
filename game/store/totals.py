"""Sums over each player's games, kept so that reading them costs the same for any number."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Integer, bindparam, func, select

from game.store.database import Database
from game.store.documents.profile import Totals
from game.store.tables import games, totals
from game.store.upsert import Insert, insert_for

_SUMMED = Totals.__struct_fields__
_OF_PLAYER = select(totals).where(totals.c.player_id == bindparam("of"))


class OfKind(NamedTuple):
    kind: str
    listed: int  #: games in the history
    progress: int  #: games that count for progress
    totals: Totals


def of_player(database: Database, player_id: str) -> list[OfKind]:
    return [
        OfKind(kind, listed, progress, Totals(*sums))
        for _, kind, listed, progress, *sums in database.read(_OF_PLAYER, of=player_id)
    ]


def count(game_id: str, sign: int, connection: Connection) -> None:
    """Count a game's row in (1) after it is written, or out (-1) before."""
    connection.execute(_adding(connection.dialect.name, "id"), {"which": game_id, "sign": sign})


def recount(player_ids: Sequence[str], connection: Connection) -> None:
    """After many rows have changed at once."""
    connection.execute(totals.delete().where(totals.c.player_id.in_(player_ids)))
    for player_id in player_ids:
        adding = _adding(connection.dialect.name, "player_id")
        connection.execute(adding, {"which": player_id, "sign": 1})


@cache
def _adding(dialect: str, column: str) -> Insert:
    sums: list[ColumnElement[int]] = [func.count(games.c.played), func.count(games.c.progress)]
    sums += [func.sum(games.c[name]) for name in _SUMMED]
    sign, of_kind = bindparam("sign", type_=Integer), (games.c.player_id, games.c.kind)
    rows = select(*of_kind, *(one * sign for one in sums)).group_by(*of_kind)
    insert = insert_for(dialect, totals).from_select(
        totals.c.keys(), rows.where(games.c[column] == bindparam("which"))
    )
    added = {name: totals.c[name] + insert.excluded[name] for name in totals.c.keys()[2:]}
    return insert.on_conflict_do_update(index_elements=list(totals.primary_key), set_=added)
