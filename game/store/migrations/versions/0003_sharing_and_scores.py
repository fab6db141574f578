"""Secrets, replay links and the leaderboard."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "secrets",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "links",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Text, game, nullable=False, index=True),
    )
    op.create_table(
        "entries",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("top_tile", sa.BigInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("submitted", sa.Double, nullable=False),
    )
    op.create_index("ix_entries_player", "entries", ["player_id", "board"], unique=True)
    op.create_index("ix_entries_order", "entries", ["board", sa.text("score DESC"), "submitted"])
    op.create_table(
        "tallies",
        sa.Column("board", sa.Text, primary_key=True),
        sa.Column("level", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("bucket", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
