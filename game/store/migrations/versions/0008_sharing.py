"""An address of its own for each leaderboard entry, and how far a link's owner has read its news.

An entry used to lead to the link that friends were sent. That link stays, with its table.
"""

import secrets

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


def upgrade() -> None:
    op.add_column("links", sa.Column("ending", sa.Text))
    op.add_column("links", sa.Column("seen", sa.Double))
    connection = op.get_bind()
    entries = connection.execute(_ENTRIES).mappings()
    if rows := [{**entry, "token": secrets.token_urlsafe(16)} for entry in entries]:
        connection.execute(_ADD_LINK, rows)
        connection.execute(_POINT_ENTRY, rows)
