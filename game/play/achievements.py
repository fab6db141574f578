"""What a game earns its player: best scores, and the streak of daily boards."""

from datetime import date, timedelta

from game.play import calendar, policy
from game.play.draft import Draft
from game.store.documents import Progress, Streak


def credit(draft: Draft) -> None:
    """Credit the player with the game in play, as it now stands."""
    progress, game = draft.progress, draft.game
    if not game.moves:
        return
    if not progress.played:
        draft.update(played=True)
    if policy.counts_for_best(game) and game.score > progress.best.get(game.kind, 0):
        draft.update(best={**progress.best, game.kind: game.score})
    if game.day:
        draft.update(streak=_with_day(progress.streak, game.day))


def _with_day(streak: Streak | None, day: date) -> Streak:
    if streak and streak.last >= day:
        return streak
    days_before = streak.days if streak and streak.last == day - timedelta(1) else 0
    return Streak(day, days_before + 1)


def current_streak(progress: Progress | None) -> int:
    """Days in a row with a move on the daily board. Today does not break it until it ends."""
    if progress and progress.streak and progress.streak.last >= calendar.today() - timedelta(1):
        return progress.streak.days
    return 0
