"""Puzzles made from each player's own mistakes."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, owner, nullable=False, index=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
