"""Keys that join another browser to a player, names on links, and each link's results."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    def owner() -> sa.ForeignKey:
        return sa.ForeignKey("players.id", ondelete="CASCADE")

    op.create_table(
        "join_keys",
        sa.Column("player_id", sa.Text, owner(), primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, index=True, unique=True),
    )
    op.add_column("sessions", sa.Column("joined", sa.Double))
    op.add_column("links", sa.Column("name", sa.Text))
    op.execute(
        "UPDATE links SET name = (SELECT entries.name FROM games, entries"
        " WHERE games.id = links.game_id AND entries.player_id = games.player_id"
        " AND entries.token = links.token)"
    )
    link = sa.ForeignKey("links.token", ondelete="CASCADE")
    op.create_table(
        "results",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("token", sa.Text, link, nullable=False),
        sa.Column("player_id", sa.Text, owner(), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("top_tile", sa.BigInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("hinted", sa.Boolean, nullable=False),
        sa.Column("submitted", sa.Double, nullable=False),
    )
    op.create_index("ix_results_link", "results", ["token", "player_id"], unique=True)
