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


def _game() -> Column[str]:
    key = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game_id", Text, key, nullable=False, index=True)


#: `data` is a player's Profile, or null once that was set aside as damaged.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("seen", BigInteger, nullable=False),  # the start of the UTC day of their last visit
    Column("data", LargeBinary),
)

#: The browsers that act as each player. `id` is a digest of the token in the browser's cookie.
devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("joined", Double),  # null for the browser that the player began in
    Column("added", Double),  # this and the two names are null where they are not known
    Column("browser", Text),
    Column("system", Text),
    sqlite_with_rowid=False,
)

#: Former rows of `devices`, so that such a browser can be told that its player lives on.
signed_out = Table(
    "signed_out",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("since", Double, nullable=False),
)

#: For other devices: a digest of the key that makes another browser this player.
join_keys = Table(
    "join_keys",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, nullable=False, index=True, unique=True),
)

#: A player's history: games that have an ending or were put aside. `data` is a SavedGame.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("data", LargeBinary, nullable=False),
)

#: The moves of every line. `data` is a Chunk.
chunks = Table(
    "chunks",
    metadata,
    Column("game_id", Text, primary_key=True, key="line"),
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

#: For learning. `data` is a Review, perhaps half done.
reviews = Table(
    "reviews",
    metadata,
    Column("ending", Text, primary_key=True),
    _game(),
    Column("data", LargeBinary, nullable=False),
)

#: For learning. `data` is a Puzzle.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("data", LargeBinary, nullable=False),
)

#: For the daily board. Made once, and found here by every server.
secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

#: For the daily board: the last one that had closed, as YYYY-MM-DD, when an upgrade made the
#: hours longer. It does not open again.
closed_days = Table("closed_days", metadata, Column("day", Text, primary_key=True))

#: For sharing: the addresses of endings. One for friends has the token that its ending holds.
links = Table(
    "links",
    metadata,
    Column("token", Text, primary_key=True),
    _game(),
    Column("name", Text),
    Column("ending", Text),  # its key, if this is the address of its leaderboard entry
    Column("seen", Double),  # when the last result came that its owner has been told of
)

#: Each player's best on each leaderboard. None goes with its player by cascade,
#: because `tallies` must be kept in step.
entries = Table(
    "entries",
    metadata,
    Column("id", Text, primary_key=True),
    Column("leaderboard", Text, nullable=False),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("ending", Text, nullable=False),
    Column("token", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("top_tile", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("submitted", Double, nullable=False),
    Column("link", Text, ForeignKey("links.token", ondelete="CASCADE"), index=True),
    Column("undone", Boolean, nullable=False),
    Column("hinted", Boolean, nullable=False),
)
Index("ix_entries_player", entries.c.player_id, entries.c.leaderboard, unique=True)
Index("ix_entries_order", entries.c.leaderboard, entries.c.score.desc(), entries.c.submitted)

#: How many entries lie in each range of scores. See leaderboard/ranks.py.
tallies = Table(
    "tallies",
    metadata,
    Column("board", Text, primary_key=True, key="leaderboard"),
    Column("level", Integer, primary_key=True, autoincrement=False),
    Column("bucket", BigInteger, primary_key=True, autoincrement=False),
    Column("entries", Integer, nullable=False),
    sqlite_with_rowid=False,
)
