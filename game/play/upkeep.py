"""Whether the server is fit to play."""

from game.store import players
from game.store.database import Database


def check_health(database: Database) -> None:
    """Raises Unavailable unless a move could be stored."""
    players.try_saving(database)
