"""Players no longer expire. The day on which each was last seen is kept, for `twenty48 prune`."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_DAY = 86_400
#: How long after the start of the day of their last change a player expired.
_KEPT, _KEPT_IF_IDLE = 367 * _DAY, 8 * _DAY


def upgrade() -> None:
    op.drop_index("ix_players_expires", "players")
    op.execute("ALTER TABLE players RENAME COLUMN expires TO seen")
    sqlite = op.get_bind().dialect.name == "sqlite"
    holds = "instr(data, :{0}) > 0" if sqlite else "position(:{0} IN data) > 0"
    idle = f"NOT ({holds.format('played')} OR {holds.format('lessons')})"
    op.get_bind().execute(
        sa.text(
            f"UPDATE players SET seen = seen - CASE WHEN {idle} THEN {_KEPT_IF_IDLE}"
            f" ELSE {_KEPT} END"
        ),
        {"played": b'"played":true', "lessons": b'"lessons":{"'},
    )
