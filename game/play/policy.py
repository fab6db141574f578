"""What counts, and what may be seen. Nothing else decides these, on the server or in the page."""

from datetime import date
from enum import StrEnum

from game.play import calendar
from game.play.draft import Draft
from game.store.documents import Origin, SavedGame

_DEALT_BY_SERVER = (Origin.SERVER, Origin.DAILY)
_REVIEWED_SIZE = 4


class Unranked(StrEnum):
    PRACTICE = "practice"  #: the player chose its seed or its board
    COACH = "coach"
    UNDO = "undo"  #: which shows the player a coming tile


def counts_for_best(game: SavedGame) -> bool:
    """Nobody knew its tiles beforehand, and the coach has had no say in it.

    The copy of a shared game fails both: its original shows the seed, and can be reviewed.
    """
    return game.origin in _DEALT_BY_SERVER and not game.hinted and not game.copy_of_shared


def ranked(game: SavedGame) -> bool:
    """Whether it may go on a leaderboard."""
    return unranked_because(game) is None


def unranked_because(game: SavedGame) -> Unranked | None:
    if game.origin not in _DEALT_BY_SERVER:
        return Unranked.PRACTICE
    if game.hinted:
        return Unranked.COACH
    return Unranked.UNDO if game.undone else None


def reviewable(game: SavedGame) -> bool:
    return game.size == _REVIEWED_SIZE and game.finished


def open_to_study(viewer: Draft, game: SavedGame) -> bool:
    """Whether its positions may be tried out elsewhere: that must help no score that counts."""
    still_counts = counts_for_best(game) and not game.position.over
    return not still_counts and not replays_hidden(viewer, game.day)


def analysable(viewer: Draft, game: SavedGame) -> bool:
    """Whether the coach's view of its moves may be shown."""
    return game.size == _REVIEWED_SIZE and open_to_study(viewer, game)


def replays_hidden(viewer: Draft, day: date | None) -> bool:
    """Whether a daily board's replays could still help this visitor, or anyone, to a rank."""
    if day is None:
        return False
    return day >= calendar.today() or any(
        game.day == day and ranked(game) and not game.position.over for game in viewer.own_games()
    )


def visible_seed(viewer: Draft, game: SavedGame) -> str | None:
    """The seed, once knowing it can help nobody."""
    # With a given board, the seed alone would deal a different game.
    if game.origin is Origin.BOARD or not game.position.over or replays_hidden(viewer, game.day):
        return None
    return game.seed
