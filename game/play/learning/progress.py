"""How a player does in each habit, going by their latest reviewed games."""

from statistics import fmean

from msgspec import Struct

from game.coach.habits import Habit
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.learning import stored_reviews
from game.play.trend import Trend, lately_and_before, trend
from game.store import learning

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
    return next((review.focus for review in _reviews(draft, 1)), None)


def of_habits(caller: Caller) -> Habits:
    lately, before = lately_and_before(_reviews(caller.draft(), 2 * _MOST_COMPARED), _MOST_COMPARED)

    def progress(habit: Habit) -> HabitProgress:
        old, new = ([one.tally.evidence(habit).share for one in run] for run in (before, lately))
        found = trend(old, new, _FALSE_CLAIMS / len(Habit), _NOTABLE_CHANGE)
        return HabitProgress(habit, round(fmean(new), 3), found)

    if not lately:
        return Habits(None, 0, [])
    return Habits(lately[0].focus, len(lately), [progress(habit) for habit in Habit])


def _reviews(draft: Draft, count: int) -> list[stored_reviews.Diagnosed]:
    """Coaches count differently, so only those by the coach of the latest one are compared."""
    stored = learning.latest_reviews(draft.database, draft.player.id, count)
    found = list(filter(None, map(stored_reviews.diagnosis_in, stored)))
    return [one for one in found if one.coach == found[0].coach]
