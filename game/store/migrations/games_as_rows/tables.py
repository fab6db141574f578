"""The tables of format 0009, and all that SQL alone can move into them."""

import time
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

SUMMED = ("games", "won", "own_won", "moves")
FINDERS = ("played", "progress", "leaderboard", "day", "challenge", "family")
_OLD_INDEXES = {
    "players": ["expires"],
    "games": ["player_id"],
    "reviews": ["game_id"],
    "links": ["game_id"],
    "entries": ["link", "player", "order"],
}


def make() -> None:
    """Those that are replaced stay for now, as `old_games` and so on."""

    def column(name: str, kind: Any, *rest: Any, **options: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, *rest, nullable=False, **options)

    def of(table: str, **options: Any) -> sa.Column[str]:
        key = sa.ForeignKey(f"{table}s.id", ondelete="CASCADE")
        return column(f"{table}_id", sa.Text, key, **options)

    for table, indexes in _OLD_INDEXES.items():
        for index in indexes:
            op.drop_index(f"ix_{table}_{index}", table)
        if table != "players":
            op.rename_table(table, f"old_{table}")
    op.execute("ALTER TABLE players RENAME COLUMN expires TO seen")
    op.execute("ALTER TABLE tallies RENAME COLUMN board TO leaderboard")
    op.add_column("devices", sa.Column("used", sa.BigInteger))
    op.create_table(
        "games",
        column("id", sa.Text, primary_key=True),
        of("player"),
        column("kind", sa.Text),
        column("score", sa.BigInteger),
        column("likeness", sa.Text),
        column("from_file", sa.Boolean),
        *(sa.Column(name, sa.Double) for name in FINDERS[:2]),
        *(sa.Column(name, sa.Text) for name in FINDERS[2:]),
        *(column(name, sa.BigInteger) for name in SUMMED),
        column("data", sa.LargeBinary),
    )
    op.create_table(
        "totals",
        of("player", primary_key=True),
        column("kind", sa.Text, primary_key=True),
        *(column(name, sa.BigInteger) for name in ("listed", "progress", *SUMMED)),
        sqlite_with_rowid=False,
    )
    op.create_table("former_ids", column("id", sa.Text, primary_key=True), of("game", index=True))
    op.create_table(
        "reviews",
        of("game", primary_key=True),
        of("player"),
        sa.Column("played", sa.Double),
        column("data", sa.LargeBinary),
    )
    op.create_table(
        "names",
        column("id", sa.Text, primary_key=True),
        column("player_id", sa.Text, index=True),
        column("name", sa.Text),
    )
    op.create_table(
        "links",
        column("token", sa.Text, primary_key=True),
        of("game", index=True),
        of("player", index=True),
        column("public", sa.Boolean),
        sa.Column("name_id", sa.Text),
    )
    op.create_table(
        "entries",
        column("id", sa.Text, primary_key=True),
        column("player_id", sa.Text, sa.ForeignKey("players.id")),
        *(column(name, sa.Text) for name in ("leaderboard", "game_id", "token", "name_id")),
        *(column(name, sa.BigInteger) for name in ("score", "top_tile")),
        column("moves", sa.Integer),
        column("submitted", sa.Double),
        sa.Column("link", sa.Text, sa.ForeignKey("links.token", ondelete="CASCADE"), index=True),
        *(column(name, sa.Boolean) for name in ("undone", "hinted")),
        sa.Column("seconds", sa.Double),
        column("seen", sa.Boolean),
    )
    device = sa.ForeignKey("devices.id", ondelete="CASCADE")
    op.create_table("moderators", column("device_id", sa.Text, device, primary_key=True))
    op.create_table(
        "invitations", column("digest", sa.Text, primary_key=True), column("expires", sa.Double)
    )
    op.create_table("refused_names", column("digest", sa.Text, primary_key=True))
    # Only for this upgrade: the endings, by the key and the token that pointed to them.
    op.create_table(
        "endings",
        column("key", sa.Text, primary_key=True),
        column("id", sa.Text),
        sa.Column("token", sa.Text, index=True),
        sa.Column("played", sa.Double),
    )
    op.create_index("ix_old_games", "old_games", ["player_id"])


def index_games() -> None:
    op.create_index("ix_games_played", "games", ["player_id", "played", "id"])
    for name, which, columns in (
        ("progress", "progress", ["player_id", "kind", "progress"]),
        ("unsubmitted", "leaderboard", ["player_id", "leaderboard", "score"]),
        ("day", "day", ["player_id", "day"]),
        ("challenge", "challenge", ["player_id", "challenge", "played"]),
        ("family", "family", ["family", "played"]),
    ):
        where = sa.text(f"{which} IS NOT NULL")
        op.create_index(
            f"ix_games_{name}", "games", columns, sqlite_where=where, postgresql_where=where
        )


def move_the_rest() -> None:
    """All that pointed to an ending now points to its game. Names get a table of their own."""
    sums = ", ".join(f"sum({name})" for name in SUMMED)
    same = "leaderboard, score, top_tile, moves, submitted, link, undone, hinted"
    for statement in (
        f"""INSERT INTO totals SELECT player_id, kind, count(played), count(progress), {sums}
            FROM games GROUP BY player_id, kind""",
        """INSERT INTO reviews SELECT games.id, games.player_id, endings.played, old.data
            FROM old_reviews AS old JOIN endings ON endings.key = old.ending
            JOIN games ON games.id = endings.id""",
        """INSERT INTO links SELECT old.token, games.id, games.player_id, old.ending IS NOT NULL,
                CASE WHEN old.name IS NOT NULL THEN old.token END
            FROM old_links AS old JOIN games ON games.id = coalesce(
                (SELECT id FROM endings WHERE endings.key = old.ending),
                (SELECT min(id) FROM endings WHERE endings.token = old.token),
                old.game_id)""",
        """INSERT INTO names SELECT old.token, links.player_id, old.name
            FROM old_links AS old JOIN links ON links.token = old.token
            WHERE old.name IS NOT NULL""",
        "INSERT INTO names SELECT id, player_id, name FROM old_entries",
        f"""INSERT INTO entries (id, player_id, game_id, token, name_id, {same}, seen)
            SELECT old.id, player_id, coalesce(endings.id, ending), old.token, old.id, {same},
                EXISTS (SELECT 1 FROM old_links WHERE token = old.link AND seen >= submitted)
            FROM old_entries AS old LEFT JOIN endings ON endings.key = old.ending
            WHERE link IS NULL OR EXISTS (SELECT 1 FROM links WHERE links.token = old.link)""",
    ):
        op.execute(statement)
    op.create_index("ix_reviews_played", "reviews", ["player_id", "played"])
    op.create_index("ix_entries_player", "entries", ["player_id", "leaderboard"], unique=True)
    order = sa.text("score DESC")
    op.create_index("ix_entries_order", "entries", ["leaderboard", order, "submitted"])


def begin_this_week() -> None:
    """Entries that were submitted this week are on the week's leaderboards too."""
    today = datetime.fromtimestamp(time.time(), UTC).replace(hour=0, minute=0, second=0)
    monday = int((today - timedelta(today.weekday())).timestamp())
    week = today.strftime("/%G-W%V")
    same = "player_id, game_id, token, name_id, score, top_tile, moves, submitted, undone, hinted"
    op.execute(
        f"""INSERT INTO entries (id, leaderboard, {same}, seen)
        SELECT id || 'w', leaderboard || '{week}', {same}, seen FROM entries
        WHERE link IS NULL AND substr(leaderboard, 1, 5) <> 'daily' AND submitted >= {monday}"""
    )
    for level in range(5):
        op.execute(
            f"""INSERT INTO tallies (leaderboard, level, bucket, entries)
            SELECT leaderboard, {level}, score >> {6 * level}, count(*) FROM entries
            WHERE substr(leaderboard, length(leaderboard) - {len(week) - 1}) = '{week}'
            GROUP BY 1, 3"""
        )


def drop_old() -> None:
    for table in ("old_entries", "old_links", "old_reviews", "old_games", "endings", "closed_days"):
        op.drop_table(table)
