"""Reviews of finished games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.Text, game, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
