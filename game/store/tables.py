"""The tables as the newest migration leaves them. Times are Unix seconds."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _owner() -> Column[str]:
    key = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", Text, key, nullable=False, index=True)


#: `data` is a player's Progress, or null once that was set aside as damaged.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
    Column("data", LargeBinary),
)

#: The browsers that act as each player. `id` is a digest of the token in the browser's cookie.
sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("joined", Double),  # null for the browser that the player began in
    sqlite_with_rowid=False,
)

#: A digest of the key that makes another browser this player.
join_keys = Table(
    "join_keys",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, nullable=False, index=True, unique=True),
)

#: Games that are finished or were put aside. `data` is a SavedGame.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("data", LargeBinary, nullable=False),
)

#: The moves of every game. `data` is a Chunk.
chunks = Table(
    "pages",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _owner(),
    Column("data", LargeBinary, nullable=False),
)

#: Player data that could not be read, kept for the host to look at.
damaged = Table(
    "damaged",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("found", BigInteger, nullable=False),
    Column("data", LargeBinary),
)

#: `data` is a Review, perhaps half done.
reviews = Table(
    "reviews",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

#: `data` is a Puzzle.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("data", LargeBinary, nullable=False),
)

#: Made once, and found here by every server.
secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

#: The public address of each shared game.
links = Table(
    "links",
    metadata,
    Column("token", Text, primary_key=True),
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", Text),
)

#: Each player's best result on a link's challenge.
results = Table(
    "results",
    metadata,
    Column("id", Text, primary_key=True),
    Column("token", Text, ForeignKey("links.token", ondelete="CASCADE"), nullable=False),
    _owner(),
    Column("name", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("top_tile", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("submitted", Double, nullable=False),
)
Index("ix_results_link", results.c.token, results.c.player_id, unique=True)

#: Each player's best on each leaderboard. Nothing cascades here: `tallies` must be kept in step.
entries = Table(
    "entries",
    metadata,
    Column("id", Text, primary_key=True),
    Column("board", Text, nullable=False, key="leaderboard"),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("game_id", Text, nullable=False),
    Column("token", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("top_tile", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("submitted", Double, nullable=False),
)
Index("ix_entries_player", entries.c.player_id, entries.c.leaderboard, unique=True)
Index("ix_entries_order", entries.c.leaderboard, entries.c.score.desc(), entries.c.submitted)

#: How many entries lie in each range of scores. See ranks.py.
tallies = Table(
    "tallies",
    metadata,
    Column("board", Text, primary_key=True, key="leaderboard"),
    Column("level", Integer, primary_key=True, autoincrement=False),
    Column("bucket", BigInteger, primary_key=True, autoincrement=False),
    Column("entries", Integer, nullable=False),
    sqlite_with_rowid=False,
)
