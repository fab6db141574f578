"""The names that players give, kept so that deleting one leaves no copy in SQLite's file.

Where rows come and go, SQLite moves others between pages and can leave their old bytes behind,
even with `secure_delete`. These rows are only appended, and overwritten at the same length.
"""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, select

from game.store.tables import names


def id_of(player_id: str, name: str, connection: Connection) -> str:
    given = select(names.c.id).where(names.c.player_id == player_id, names.c.name == name)
    name_id: str | None = connection.scalar(given)
    if name_id is None:
        name_id = secrets.token_hex(8)
        connection.execute(names.insert(), {"id": name_id, "player_id": player_id, "name": name})
    return name_id


def erase(player_ids: Sequence[str], connection: Connection) -> None:
    for row in connection.execute(select(names).where(names.c.player_id.in_(player_ids))).all():
        blanks = {"player_id": "-" * len(row.player_id), "name": "-" * len(row.name.encode())}
        connection.execute(names.update().where(names.c.id == row.id), blanks)
