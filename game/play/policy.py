"""What counts, and what may be seen. Nothing else decides these, on the server or in the page."""

from datetime import date
from enum import StrEnum

from game.play import calendar
from game.store.documents import Origin, SavedGame

_DEALT_BY_SERVER = (Origin.SERVER, Origin.DAILY)
_REVIEWED_SIZE = 4


class Unranked(StrEnum):
    IMPORTED = "imported"
    PRACTICE = "practice"  #: the player chose its seed or its board
    SECOND_ATTEMPT = "second_attempt"  #: on one day's board, by two players who have since merged
    LATE = "late"  #: its day's board closed, and showed its seed, before it had ended
    COACH = "coach"
    UNDO = "undo"  #: which shows the player a coming tile


def unranked_because(game: SavedGame) -> Unranked | None:
    if game.imported:
        return Unranked.IMPORTED
    if game.origin not in _DEALT_BY_SERVER:
        return Unranked.PRACTICE
    if game.second_attempt:
        return Unranked.SECOND_ATTEMPT
    if game.late or (board_closed(game.day) and not game.position.over):
        return Unranked.LATE
    if game.hinted:
        return Unranked.COACH
    return Unranked.UNDO if game.undone else None


def ranked(game: SavedGame) -> bool:
    """Whether it is fit for a leaderboard."""
    return unranked_because(game) is None


def submittable(game: SavedGame) -> bool:
    return game.finished and ranked(game) and not game.submission and not board_closed(game.day)


def counts_for_best(game: SavedGame) -> bool:
    """Nobody knew its tiles beforehand, and the coach has had no say in it.

    The copy of a shared game fails both: its original shows the seed, and can be reviewed.
    """
    return unranked_because(game) in (None, Unranked.UNDO) and not game.copy_of_shared


def counts_for_totals(game: SavedGame) -> bool:
    """A game that went on after its end is stored twice. It counts under the id it began with."""
    return game.played and not (game.copy_of_shared or game.kept_ending or game.imported)


def counts_for_progress(game: SavedGame) -> bool:
    """Whether it shows how well its player plays. One that was given up early does not."""
    return counts_for_best(game) and not game.continues and (game.finished or won(game))


def won(game: SavedGame) -> bool:
    """Whether the player made the goal tile, rather than being given it."""
    # Games from the first release lack `began_won`, but making a tile scores its value.
    return game.position.won and not game.began_won and game.score >= game.rules.goal


def attempted_day(game: SavedGame) -> date | None:
    """The day on whose board this game is the player's one attempt, if it is."""
    return None if game.continues or game.second_attempt else game.day


def reviewable(game: SavedGame) -> bool:
    return game.size == _REVIEWED_SIZE and game.finished


def open_to_study(game: SavedGame) -> bool:
    """Whether its positions may be tried out elsewhere: that must help no score that counts."""
    still_counts = counts_for_best(game) and not game.position.over
    return not still_counts and not board_open(game.day)


def analysable(game: SavedGame) -> bool:
    """Whether the coach's view of its moves may be shown."""
    return game.size == _REVIEWED_SIZE and open_to_study(game)


def board_open(day: date | None) -> bool:
    """Whether this is a daily board that takes entries. While it does, its replays are hidden."""
    return day is not None and calendar.seconds_until_closing(day) > 0


def board_closed(day: date | None) -> bool:
    return day is not None and not board_open(day)


def seed_is_secret(game: SavedGame) -> bool:
    return not game.imported and (not game.position.over or board_open(game.day))


def visible_seed(game: SavedGame) -> str | None:
    # With a given board, the seed alone would deal a different game.
    return None if game.origin is Origin.BOARD or seed_is_secret(game) else game.seed
