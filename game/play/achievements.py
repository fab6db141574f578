"""What a game earns its player: best scores and tiles, and the streak of daily boards."""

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
    if policy.counts_for_best(game):
        if game.score > progress.best.get(game.kind, 0):
            draft.update(best={**progress.best, game.kind: game.score})
        if 2 ** max(game.powers) > progress.best_tile.get(game.kind, 0):
            draft.update(best_tile={**progress.best_tile, game.kind: _best_tile(draft)})
    if game.day:
        draft.update(streak=_with_day(progress.streak, game.day))


def _best_tile(draft: Draft) -> int:
    """Rows from the first release have a best score but no best tile. Their games tell it."""
    kind, before = draft.game.kind, draft.player.progress
    unknown = before and kind in before.best and kind not in before.best_tile
    return max(
        game.position.board.top_tile
        for game in (draft.own_games() if unknown else [draft.game])
        if game.kind == kind and policy.counts_for_best(game)
    )


def _with_day(streak: Streak | None, day: date) -> Streak:
    if streak and streak.last >= day:
        return streak
    days_before = streak.days if streak and streak.last == day - timedelta(1) else 0
    return Streak(day, days_before + 1)


def joint_streak(one: Streak | None, other: Streak | None) -> Streak | None:
    """The streak of two players who turn out to be one."""
    if not (one and other):
        return one or other
    earlier, later = sorted((one, other), key=lambda streak: streak.last)
    gap = (later.last - earlier.last).days
    return later if gap > later.days else Streak(later.last, max(later.days, earlier.days + gap))


def current_streak(progress: Progress | None) -> int:
    """Days in a row with a move on the daily board. Today does not break it until it ends."""
    if progress and progress.streak and progress.streak.last >= calendar.today() - timedelta(1):
        return progress.streak.days
    return 0
