"""Sessions apart from players, so that one player can have several."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, owner, nullable=False, index=True),
        sqlite_with_rowid=False,
    )
    # In earlier formats a player's id is the digest of their one cookie.
    op.execute("INSERT INTO sessions (id, player_id) SELECT id, id FROM players")
