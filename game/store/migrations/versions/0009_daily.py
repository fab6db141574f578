"""Daily boards close twelve hours later. One that has closed stays so, since its seed is out."""

import time
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

#: From the start of a UTC day to the closing of its board, until this format.
_OPEN_SECONDS = 30 * 3600
#: A database that nobody has used has had no board to close.
_NOTE_CLOSED_DAY = (
    "INSERT INTO closed_days (day) SELECT :day"
    " WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM secrets)"
)


def upgrade() -> None:
    op.create_table("closed_days", sa.Column("day", sa.Text, primary_key=True))
    last_closed = datetime.fromtimestamp(time.time() - _OPEN_SECONDS, UTC).date()
    op.get_bind().execute(sa.text(_NOTE_CLOSED_DAY), {"day": last_closed.isoformat()})
