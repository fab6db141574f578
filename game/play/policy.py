"""What counts, and what may be seen. Nothing else decides these, on the server or in the page.

Each rule speaks of the line from which its game is seen.
"""

from datetime import date
from enum import StrEnum

from game.play import calendar
from game.store.documents.game import Dealt, Fact, Imported, Opening, Practice, SavedGame

_REVIEWED_SIZE = 4
_CLOSED = "That day's board has closed, six hours after its date ended everywhere."


class Unranked(StrEnum):
    IMPORTED = "imported"
    PRACTICE = "practice"  #: the player chose its seed or its board
    SECOND_ATTEMPT = "second_attempt"  #: on one day's board, by two players who have since merged
    LATE = "late"  #: its day's board closed, and showed its seed, before it had ended
    COACH = "coach"
    UNDO = "undo"  #: which shows the player a coming tile


def unranked_because(game: SavedGame) -> Unranked | None:
    if isinstance(game.origin, Imported):
        return Unranked.IMPORTED
    if isinstance(game.origin, Practice):
        return Unranked.PRACTICE
    if not (game.facts or game.origin.day):  # most games, on every move
        return None
    if game.has(Fact.SECOND_ATTEMPT):
        return Unranked.SECOND_ATTEMPT
    if game.has(Fact.LATE) or (daily_closed(game.day) and not game.ending):
        return Unranked.LATE
    if game.has(Fact.HELP):
        return Unranked.COACH
    return Unranked.UNDO if game.has(Fact.UNDO) else None


def ranked(game: SavedGame) -> bool:
    """Whether it is fit for a leaderboard."""
    return unranked_because(game) is None


def why_not_submittable(game: SavedGame) -> str | None:
    if game.ending is None:
        return "This game is not finished. Play it to its end first."
    if game.ending.submission:
        return "This game has been submitted already."
    if daily_closed(game.day):
        return _CLOSED
    if not ranked(game):
        return "Only a game that the server dealt, with no undo or hint, can be submitted."
    return None


def submittable(game: SavedGame) -> bool:
    return why_not_submittable(game) is None


def counts_for_best(game: SavedGame) -> bool:
    """Nobody knew its tiles beforehand, and the coach has had no say in it."""
    return unranked_because(game) in (None, Unranked.UNDO) and not game.has(Fact.SHARED)


def counts_for_progress(game: SavedGame) -> bool:
    """Whether it shows how well its player plays. One that was given up early does not."""
    return counts_for_best(game) and not game.line.fork and bool(game.ending or won(game))


def counted_line(game: SavedGame) -> SavedGame | None:
    """The one line that stands for a game in the totals: that which the game's id leads to."""
    return game.resolve(game.id) if game.played and not game.imported else None


def listed(game: SavedGame) -> bool:
    """Whether the line has a row in its player's history.

    One that only steps back through a shared ending has none. Nor has a challenge's ending that
    was undone, and is kept for its result alone.
    """
    if game.line.id == game.id:
        return game.played
    if ending := game.ending:
        return bool(ending.token or not (game.challenge and game.has_branches))
    parent = game.parent
    return not (game.retraces and parent and parent.ending and parent.ending.token)


def won(game: SavedGame) -> bool:
    """Whether the player made the goal tile, rather than being given it."""
    # The first release did not note a won board, but making a tile scores its value.
    given = game.began_from is Opening.WON_BOARD or game.line.score < game.rules.goal
    return game.position.won and not given


def won_unaided(game: SavedGame) -> bool:
    """Whether the win is the player's own: on tiles that the server dealt, and with no coach."""
    return won(game) and isinstance(game.origin, Dealt) and not game.has(Fact.HELP)


def attempted_day(game: SavedGame) -> date | None:
    """The day on whose board this line is the player's one attempt, if it is."""
    return None if game.line.fork or game.has(Fact.SECOND_ATTEMPT) else game.day


def reviewable(game: SavedGame) -> bool:
    return game.size == _REVIEWED_SIZE and game.ending is not None


def open_to_study(game: SavedGame) -> bool:
    """Whether its positions may be tried out elsewhere: that must help no score that counts."""
    still_counts = counts_for_best(game) and not game.ending
    return not still_counts and not daily_open(game.day)


def analysable(game: SavedGame) -> bool:
    """Whether the coach's view of its moves may be shown."""
    return game.size == _REVIEWED_SIZE and open_to_study(game)


def why_not_playable(day: date) -> str | None:
    """Why that day's board cannot be asked for now, if it cannot."""
    if calendar.seconds_until_opening(day) > 0:
        return "That day's board has not opened yet. It opens when its date first begins anywhere."
    return _CLOSED if daily_closed(day) else None


def daily_open(day: date | None) -> bool:
    """Whether this is a daily board that has yet to close. Until then its replays are hidden."""
    return day is not None and calendar.seconds_until_closing(day) > 0


def daily_closed(day: date | None) -> bool:
    return day is not None and not daily_open(day)


def seed_is_secret(game: SavedGame) -> bool:
    return not game.imported and (not game.position.over or daily_open(game.day))


def visible_seed(game: SavedGame) -> str | None:
    # With a given board, the seed alone would deal a different game.
    return game.seed if game.began_from is Opening.SEED and not seed_is_secret(game) else None
