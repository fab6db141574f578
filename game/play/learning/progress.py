"""How a player does in each habit, going by their latest reviewed games."""

from statistics import fmean

from msgspec import Struct

from game.coach.habits import Habit
from game.coach.review import FIRST_DIAGNOSING_COACH, Review
from game.play import policy
from game.play.draft import Draft
from game.play.trend import FEWEST_COMPARED, Trend, trend
from game.play.visit import Visit
from game.store import learning
from game.store.documents import decode_rows

#: Games on each side of the comparison.
_MOST_COMPARED = 10
#: Of unchanging players, the share that may be told of a change in any of the habits.
_FALSE_CLAIMS = 0.05
#: A smaller change in a share is no news, however steady the player is.
_NOTABLE_CHANGE = 0.05


class HabitProgress(Struct):
    kind: Habit
    share: float  #: the mean of a review's evidence, over the latest games
    trend: Trend | None  #: against as many games before those; None while there are too few


class Habits(Struct):
    focus: Habit | None
    games: int  #: that each share is the mean of
    habits: list[HabitProgress]


def focus_of(draft: Draft) -> Habit | None:
    """What the latest review named."""
    return next((review.focus for review in _reviews(draft)), None)


def of_habits(visit: Visit) -> Habits:
    reviews = _reviews(visit.draft())
    compared = min(len(reviews) // 2, _MOST_COMPARED)
    shown = compared if compared >= FEWEST_COMPARED else len(reviews)

    def progress(habit: Habit) -> HabitProgress:
        shares = [review.tally.evidence(habit).share for review in reviews]
        lately, before = shares[:shown], shares[shown : 2 * shown]
        return HabitProgress(habit, round(fmean(lately), 3), _trend(before, lately))

    if not reviews:
        return Habits(None, 0, [])
    return Habits(reviews[0].focus, shown, [progress(habit) for habit in Habit])


def _trend(before: list[float], lately: list[float]) -> Trend | None:
    if not before:
        return None
    notable = abs(fmean(lately) - fmean(before)) >= _NOTABLE_CHANGE
    return trend(before, lately, _FALSE_CLAIMS / len(Habit)) if notable else Trend.UNCLEAR


def _reviews(draft: Draft) -> list[Review]:
    """Of the games that show how the player plays, the newest first."""
    own = sorted(
        filter(policy.counts_for_progress, draft.all_lines()), key=lambda game: -game.line.started
    )
    stored = learning.load_reviews(draft.database, draft.player.id)
    keys = [game.line.key for game in own if game.line.key in stored][: 2 * _MOST_COMPARED]
    reviews = decode_rows(((key, stored[key]) for key in keys), Review)
    return [one for one in reviews if one.done and one.coach >= FIRST_DIAGNOSING_COACH]
