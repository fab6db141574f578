"""What tells a player's devices apart, and which were signed out."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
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
