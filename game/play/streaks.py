"""A player's streak: dates in a row on whose daily boards they moved."""

from datetime import date

from game.play import policy
from game.store.documents.profile import Streak


def with_move_on(streak: Streak | None, day: date) -> Streak | None:
    """A move on a board that has closed does not fill a gap."""
    if streak and day < streak.last and policy.daily_closed(day):
        return streak
    return joint(streak, Streak(day, 1))


def runs(streak: Streak | None) -> list[Streak]:
    return [Streak(streak.last, streak.days), *runs(streak.earlier)] if streak else []


def joint(one: Streak | None, other: Streak | None) -> Streak | None:
    """The streak that the dates of both make together.

    At most three boards are open at once, so only the latest gap can still be filled.
    """
    merged: list[Streak] = []
    for run in sorted(runs(one) + runs(other), key=lambda run: run.last):
        days = run.days
        while merged and (distance := (run.last - merged[-1].last).days) <= days:
            days = max(days, distance + merged.pop().days)
        merged.append(Streak(run.last, days))
    if not merged:
        return None
    *earlier, latest = merged
    return Streak(latest.last, latest.days, earlier[-1] if earlier else None)


def length_on(streak: Streak | None, day: date) -> int:
    """Its length for a player whose date is `day`. That day does not break it until it ends."""
    return max((run.days for run in runs(streak) if (day - run.last).days <= 1), default=0)
