"""What counts, and what may be seen. Nothing else decides these, on the server or in the page.

Undo, hints and playing offline take a game off the leaderboards. Whatever a player plays themselves
counts for their Best.
"""

from datetime import date

from game.play import calendar
from game.play.errors import NotPossible
from game.store.documents.game import Origin, SavedGame, Standing, Unranked

_REVIEWED_SIZE = 4
_NOT_FINISHED = "This game is not finished. Play it to its end first."


def as_of_now(game: SavedGame) -> SavedGame:
    """A daily game falls when its board closes, whether or not anything is stored then."""
    is_late = game.day and not game.ended and not game.is_practice and daily_closed(game.day)
    return game.marked(Unranked.LATE) if is_late else game


def unranked_because(game: SavedGame) -> Unranked | None:
    marks = as_of_now(game).marks
    return next(mark for mark in Unranked if mark in marks) if marks else None


def ranked(game: SavedGame) -> bool:
    return as_of_now(game).standing is Standing.RANKED


def undone(game: SavedGame) -> bool:
    """For a link's table, where tiles dealt offline are marked as an undo is."""
    return not game.marks.isdisjoint((Unranked.UNDO, Unranked.OFFLINE))


def hinted(game: SavedGame) -> bool:
    """For a link's table, where moves that are like the coach's are marked as a hint is."""
    return Unranked.COACH in game.marks or bool(game.submission and game.submission.like_the_coach)


def require_ended(game: SavedGame) -> SavedGame:
    if not game.ended:
        raise NotPossible(_NOT_FINISHED)
    return game


def is_final(game: SavedGame) -> bool:
    """Whether this ending never changes: public, a challenge's, or ranked but for a join."""
    was_ranked = game.marks <= {Unranked.SECOND_ATTEMPT}
    return game.ended and bool(was_ranked or game.challenge or game.shared or game.submission)


def why_not_submittable(game: SavedGame) -> str | None:
    if not game.ended:
        return _NOT_FINISHED
    if game.submission:
        return "This game has been submitted already."
    if daily_closed(game.day):
        return "That day's board has closed, six hours after its date ended everywhere."
    if not ranked(game):
        return "Only a game whose every tile the server dealt, with no undo or hint, is ranked."
    return None


def submittable(game: SavedGame) -> bool:
    return why_not_submittable(game) is None


def reviewable(game: SavedGame) -> bool:
    return game.size == _REVIEWED_SIZE and game.ended


def open_to_study(game: SavedGame) -> bool:
    """Whether its positions can be tried out with no help to a ranked score."""
    return (game.ended or not ranked(game)) and not daily_open(game.day)


def analysable(game: SavedGame) -> bool:
    """Whether the coach's view of its moves may be shown."""
    return game.size == _REVIEWED_SIZE and open_to_study(game)


def daily_open(day: date | None) -> bool:
    """Whether this is a daily board that has yet to close. Until then its replays are hidden."""
    return day is not None and calendar.seconds_until_closing(day) > 0


def daily_closed(day: date | None) -> bool:
    return day is not None and not daily_open(day)


def seed_is_secret(game: SavedGame) -> bool:
    """That of a record from a file came with the file."""
    came_in_file = game.imported and game.is_practice
    return not (came_in_file or game.position.over) or daily_open(game.day)


def visible_seed(game: SavedGame) -> str | None:
    """If the seed alone deals this game."""
    deals_it = game.seeded and game.origin is not Origin.BOARD
    return game.seed if deals_it and not seed_is_secret(game) else None
