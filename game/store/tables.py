"""The tables as the newest migration leaves them. Times are Unix seconds."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def _owner() -> Column[str]:
    key = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", Text, key, nullable=False, index=True)


#: One row for each session. `data` is a Player, or null once that was set aside as damaged.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
    Column("data", LargeBinary),
)

#: Games that are finished or were put aside. `data` is a SavedGame.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("data", LargeBinary, nullable=False),
)

#: The moves of every game. `data` is a Page.
pages = Table(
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
