"""Players, their games and the pages of moves."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _owner() -> sa.Column[str]:
    key = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, key, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False, index=True),
        sa.Column("data", sa.LargeBinary),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        _owner(),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "pages",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        _owner(),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "damaged",
        sa.Column("id", sa.Text, primary_key=True),
        _owner(),
        sa.Column("found", sa.BigInteger, nullable=False),
        sa.Column("data", sa.LargeBinary),
    )
