"""What a game earns its player: best scores and tiles, and the streak of daily boards."""

from datetime import date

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
    if game.day and not _is_missed(profile.streak, game.day):
        profile.streak = joint_streak(profile.streak, Streak(game.day, 1))


def _best_tile(draft: Draft) -> int:
    """Rows from the first release have a best score but no best tile. Their games tell it."""
    kind = draft.game.kind
    unknown = kind in draft.profile.best and kind not in draft.profile.best_tile
    return max(
        game.position.board.top_tile
        for game in (draft.all_lines() if unknown else [draft.game])
        if game.kind == kind and policy.counts_for_best(game)
    )


def _is_missed(streak: Streak | None, day: date) -> bool:
    """A move on a board that has closed does not fill a gap."""
    return streak is not None and day < streak.last and policy.daily_closed(day)


def _runs(streak: Streak | None) -> list[Streak]:
    return [Streak(streak.last, streak.days), *_runs(streak.earlier)] if streak else []


def joint_streak(one: Streak | None, other: Streak | None) -> Streak | None:
    """The streak that the dates of both make together.

    At most three boards are open at once, so only the latest gap can still be filled.
    """
    runs: list[Streak] = []
    for run in sorted(_runs(one) + _runs(other), key=lambda run: run.last):
        days = run.days
        while runs and (distance := (run.last - runs[-1].last).days) <= days:
            days = max(days, distance + runs.pop().days)
        runs.append(Streak(run.last, days))
    if not runs:
        return None
    *earlier, latest = runs
    return Streak(latest.last, latest.days, earlier[-1] if earlier else None)


def streak_on(streak: Streak | None, day: date) -> int:
    """Its length for a player whose date is `day`. That day does not break it until it ends."""
    return max((run.days for run in _runs(streak) if (day - run.last).days <= 1), default=0)


def played_on(streak: Streak | None, day: date) -> bool:
    while streak and streak.last >= day:
        if (streak.last - day).days < streak.days:
            return True
        streak = streak.earlier
    return False
