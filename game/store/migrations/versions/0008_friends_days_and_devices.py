"""Links of their own for entries, longer daily boards, and a list of devices."""

import secrets
import time
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_ENTRIES = sa.text(
    "SELECT entries.id, entries.ending, entries.name, links.game_id FROM entries, links"
    " WHERE links.token = entries.token"
)
_ADD_LINK = sa.text(
    "INSERT INTO links (token, game_id, name, ending) VALUES (:token, :game_id, :name, :ending)"
)
_POINT_ENTRY = sa.text("UPDATE entries SET token = :token WHERE id = :id")

#: From the start of a UTC day to the closing of its board, until this format.
_OPEN_SECONDS = 30 * 3600
#: A database that nobody has used has had no board to close.
_NOTE_CLOSED_DAY = (
    "INSERT INTO closed_days (day) SELECT :day"
    " WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM secrets)"
)


def upgrade() -> None:
    _give_entries_links()
    _note_closed_day()
    _describe_devices()


def _give_entries_links() -> None:
    """An address for each leaderboard entry, and how far a link's owner has read its news.

    An entry used to lead to the link that friends were sent. That link stays, with its table.
    """
    op.add_column("links", sa.Column("ending", sa.Text))
    op.add_column("links", sa.Column("seen", sa.Double))
    connection = op.get_bind()
    entries = connection.execute(_ENTRIES).mappings()
    if rows := [{**entry, "token": secrets.token_urlsafe(16)} for entry in entries]:
        connection.execute(_ADD_LINK, rows)
        connection.execute(_POINT_ENTRY, rows)


def _note_closed_day() -> None:
    """Daily boards close twelve hours later. One that has closed stays so: its seed is out."""
    op.create_table("closed_days", sa.Column("day", sa.Text, primary_key=True))
    last_closed = datetime.fromtimestamp(time.time() - _OPEN_SECONDS, UTC).date()
    op.get_bind().execute(sa.text(_NOTE_CLOSED_DAY), {"day": last_closed.isoformat()})


def _describe_devices() -> None:
    """What tells a player's devices apart, and which were signed out."""
    op.add_column("devices", sa.Column("added", sa.Double))
    op.add_column("devices", sa.Column("browser", sa.Text))
    op.add_column("devices", sa.Column("system", sa.Text))
    op.execute("UPDATE devices SET added = joined")
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "signed_out",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, owner, nullable=False, index=True),
        sa.Column("since", sa.Double, nullable=False),
    )
