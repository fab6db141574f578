"""The tables as the newest migration leaves them. Times are Unix seconds."""

from typing import Any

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


def _owner(*, index: bool = True, **options: Any) -> Column[str]:
    key = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", Text, key, nullable=False, index=index, **options)


def _game(**options: Any) -> Column[str]:
    key = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game_id", Text, key, nullable=False, **options)


def _index_where_set(name: str, *columns: Column[Any], which: Column[Any]) -> None:
    """Most rows have no value there, and take no room in the index."""
    is_set = which.is_not(None)
    Index(name, *columns, sqlite_where=is_set, postgresql_where=is_set)


#: `data` is a player's Profile, or null once that was set aside as damaged.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("seen", BigInteger, nullable=False),  # when any of their devices was last used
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
    Column("used", BigInteger),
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

#: `data` is a SavedGame, from which `games.row_of` derives every other column but `from_file`.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(index=False),
    Column("kind", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("likeness", Text, nullable=False),
    Column("from_file", Boolean, nullable=False),  # and not played, shared or copied since
    # Each of these is null unless the game belongs in the list that it orders or finds.
    Column("played", Double),  # the history
    Column("progress", Double),  # the games that show progress; when it or a copy was played
    Column("leaderboard", Text),  # those that may yet be submitted
    Column("day", Text),  # attempts on daily boards
    Column("challenge", Text),  # attempts at links
    Column("family", Text),  # copies
    # What it adds to `totals`.
    *(Column(name, BigInteger, nullable=False) for name in ("games", "won", "own_won", "moves")),
    Column("data", LargeBinary, nullable=False),
)
_games = games.c
Index("ix_games_played", _games.player_id, _games.played, _games.id)
_index_where_set(
    "ix_games_progress", _games.player_id, _games.kind, _games.progress, which=_games.progress
)
_index_where_set(
    "ix_games_unsubmitted",
    *(_games.player_id, _games.leaderboard, _games.score),
    which=_games.leaderboard,
)
_index_where_set("ix_games_day", _games.player_id, _games.day, which=_games.day)
_index_where_set(
    "ix_games_challenge", _games.player_id, _games.challenge, _games.played, which=_games.challenge
)
_index_where_set("ix_games_family", _games.family, _games.played, which=_games.family)

#: Sums over a player's games of one kind, which totals.py keeps in step with them.
totals = Table(
    "totals",
    metadata,
    _owner(index=False, primary_key=True),
    Column("kind", Text, primary_key=True),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("listed", "progress", "games", "won", "own_won", "moves")
    ),
    sqlite_with_rowid=False,
)

#: Other ids under which earlier releases answered for a game.
former_ids = Table("former_ids", metadata, Column("id", Text, primary_key=True), _game(index=True))

#: The moves of every game. `data` is a Chunk.
chunks = Table(
    "chunks",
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

#: For learning. `data` is a Review.
reviews = Table(
    "reviews",
    metadata,
    _game(primary_key=True),
    _owner(index=False),
    Column("played", Double),  # null for a practice game, which shows nothing of its player
    Column("data", LargeBinary, nullable=False),
)
Index("ix_reviews_played", reviews.c.player_id, reviews.c.played)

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

#: The names that players have given. See names.py for why they are kept apart.
names = Table(
    "names",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
)

#: For sharing: the addresses of endings.
links = Table(
    "links",
    metadata,
    Column("token", Text, primary_key=True),
    _game(index=True),
    _owner(),
    Column("public", Boolean, nullable=False),  # a leaderboard entry's, rather than for friends
    Column("name_id", Text),
)

#: Each player's best on each leaderboard. None goes with its player by cascade,
#: because `tallies` must be kept in step.
entries = Table(
    "entries",
    metadata,
    Column("id", Text, primary_key=True),
    Column("leaderboard", Text, nullable=False),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("game_id", Text, nullable=False),
    Column("token", Text, nullable=False),
    Column("name_id", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("top_tile", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("submitted", Double, nullable=False),
    Column("link", Text, ForeignKey("links.token", ondelete="CASCADE"), index=True),
    Column("undone", Boolean, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("seconds", Double),
    Column("seen", Boolean, nullable=False),  # of a result: its link's owner has been told of it
)
Index("ix_entries_player", entries.c.player_id, entries.c.leaderboard, unique=True)
Index("ix_entries_order", entries.c.leaderboard, entries.c.score.desc(), entries.c.submitted)

#: How many entries lie in each range of scores. See leaderboard/ranks.py.
tallies = Table(
    "tallies",
    metadata,
    Column("leaderboard", Text, primary_key=True),
    Column("level", Integer, primary_key=True, autoincrement=False),
    Column("bucket", BigInteger, primary_key=True, autoincrement=False),
    Column("entries", Integer, nullable=False),
    sqlite_with_rowid=False,
)

#: For moderation: the browsers that may remove names, the secrets that make them so, and the
#: names that were removed. See leaderboard/moderation.py.
moderators = Table(
    "moderators",
    metadata,
    Column("device_id", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
)
invitations = Table(
    "invitations",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires", Double, nullable=False),
)
refused_names = Table("refused_names", metadata, Column("digest", Text, primary_key=True))
