"""Reviews, which go when their ending does, and puzzles, which outlive it."""

from collections.abc import Collection
from datetime import date
from typing import Annotated

from msgspec import Meta
from sqlalchemy import Connection, select

from game import Spawn
from game.store.database import Database
from game.store.documents import Count, Document, decode_rows, encode
from game.store.documents.game import SavedGame
from game.store.tables import puzzles, reviews
from game.store.upsert import put


class Puzzle(Document, frozen=True, kw_only=True):
    """A board on which the player went wrong."""

    id: str
    powers: Annotated[bytes, Meta(min_length=16, max_length=16)]
    spawn: Spawn
    cost: int  #: of the mistake, in points
    added: float
    due: date | None  #: in the player's time zone, once it is answered; None once it has retired
    answers: Count = 0  #: how many of its showings have been answered
    solved: Count = 0  #: right answers since the last wrong one
    last_answered: date | None = None
    habit: str | None = None  #: that it practises; the earliest puzzles name none

    @property
    def missed(self) -> bool:
        """Whether its last answer was wrong."""
        return self.answers > 0 and not self.solved


def load_review(database: Database, game_id: str) -> bytes | None:
    found = database.read(select(reviews.c.data).where(reviews.c.game_id == game_id))
    return found[0].data if found else None


def latest_reviews(database: Database, player_id: str, count: int) -> list[bytes]:
    """Of the games that the player played last, and not in practice."""
    theirs = reviews.c.player_id == player_id, reviews.c.played.is_not(None)
    query = select(reviews.c.data).where(*theirs).order_by(reviews.c.played.desc())
    return [row.data for row in database.read(query.limit(count))]


def put_review(player_id: str, game: SavedGame, data: bytes, connection: Connection) -> None:
    played = None if game.is_practice else game.earned.played
    row = {"game_id": game.id, "player_id": player_id, "played": played, "data": data}
    put(connection, reviews, row)


def drop_review(game_id: str, connection: Connection) -> None:
    connection.execute(reviews.delete().where(reviews.c.game_id == game_id))


def load_puzzles(database: Database, player_id: str) -> list[Puzzle]:
    query = select(puzzles.c.id, puzzles.c.data).where(puzzles.c.player_id == player_id)
    return decode_rows(database.read(query), Puzzle)


def put_puzzle(player_id: str, puzzle: Puzzle, connection: Connection) -> None:
    put(connection, puzzles, {"id": puzzle.id, "player_id": player_id, "data": encode(puzzle)})


def keep_only_puzzles(player_id: str, ids: Collection[str], connection: Connection) -> None:
    others = puzzles.c.player_id == player_id, puzzles.c.id.not_in(ids)
    connection.execute(puzzles.delete().where(*others))
