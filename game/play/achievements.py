"""What a game earns its player: best scores and tiles, and the streak of daily boards."""

from datetime import date, timedelta

from game.play import policy
from game.play.draft import Draft
from game.store.documents.profile import Streak


def credit(draft: Draft) -> None:
    """Credit the player with the game in play, as it now stands."""
    profile, game = draft.profile, draft.game
    line, kind = game.line, game.kind
    if not line.moves:
        return
    profile.played = True
    if policy.counts_for_best(game):
        if 2 ** max(line.powers) > profile.best_tile.get(kind, 0):
            profile.best_tile = profile.best_tile | {kind: _best_tile(draft)}
        if line.score > profile.best.get(kind, 0):
            profile.best = profile.best | {kind: line.score}
    if game.day:
        profile.streak = _with_day(profile.streak, game.day)


def _best_tile(draft: Draft) -> int:
    """Rows from the first release have a best score but no best tile. Their games tell it."""
    kind = draft.game.kind
    unknown = kind in draft.profile.best and kind not in draft.profile.best_tile
    return max(
        game.position.board.top_tile
        for game in (draft.all_lines() if unknown else [draft.game])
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
