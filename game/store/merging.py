"""Moving all of one player's rows to another."""

import time

from sqlalchemy import Column, Connection, select

from game.store import entries, sessions, tables


def hand_over(giver_id: str, taker_id: str, connection: Connection) -> None:
    """The giver's own row and key go. Where both are on one table of scores, the better stays."""
    pair = giver_id, taker_id
    outdone = _outdone(connection, tables.entries.c.leaderboard, pair)
    entries.remove(connection, tables.entries.c.id.in_(outdone))
    outdone = _outdone(connection, tables.results.c.token, pair)
    connection.execute(tables.results.delete().where(tables.results.c.id.in_(outdone)))

    sessions.void_key(giver_id, connection)
    theirs = tables.sessions.c.player_id == giver_id
    connection.execute(tables.sessions.update().where(theirs), {"joined": time.time()})
    for table in tables.metadata.sorted_tables:
        if "player_id" in table.c:
            connection.execute(
                table.update().where(table.c.player_id == giver_id), {"player_id": taker_id}
            )
    sessions.sign_out_surplus(taker_id, connection)
    connection.execute(tables.players.delete().where(tables.players.c.id == giver_id))


def _outdone(connection: Connection, place: Column[str], pair: tuple[str, str]) -> list[str]:
    """The ids of these players' scores that are only their second best in that place."""
    columns = place.table.c
    scores = select(columns.id, place).where(columns.player_id.in_(pair))
    rows = connection.execute(scores.order_by(columns.score, columns.submitted.desc())).all()
    best = {where: row_id for row_id, where in rows}
    return [row_id for row_id, where in rows if best[where] != row_id]
