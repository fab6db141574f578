"""What moves earn: for their game its highs, its time and its splits, and for its player Best."""

from collections.abc import Sequence

from msgspec.structs import replace

from game import Step
from game.play import calendar, streaks
from game.store.documents.game import Earned, SavedGame, Unranked
from game.store.documents.profile import Best, Profile

#: A longer gap between two moves is a pause, and counts as this long.
PAUSE_SECONDS = 30
SMALLEST_SPLIT = 128


def after_moves(
    before: SavedGame, game: SavedGame, steps: Sequence[Step], took: float | None
) -> SavedGame:
    """`game` is `before` at the position to which these steps have led, in `took` seconds."""
    now, old, goal = calendar.now(), before.earned, game.rules.goal
    tile, seconds, splits = 1 << max(game.powers), game.seconds, game.splits
    if seconds is not None and splits is not None:
        if took is None:  # the clock starts with the first move
            gap = now - old.played if before.moves or before.own_moves else 0
            took = min(max(gap, 0), PAUSE_SECONDS)
        if tile > old.tile:
            splits = splits | _splits(steps, old.tile, seconds, took)
        seconds = round(seconds + took, 3)
    won = old.won or 1 << max(before.powers) < goal <= tile
    earned = Earned(
        now, max(old.score, game.score), max(old.tile, tile), won, old.finished or game.ended
    )
    own_moves = game.own_moves + len(steps)
    return replace(
        game, earned=earned, own_moves=own_moves, listed=True, seconds=seconds, splits=splits
    )


def _splits(steps: Sequence[Step], top_tile: int, began: float, took: float) -> dict[int, float]:
    """When each larger tile was first made, taking the steps to be evenly spaced."""
    splits: dict[int, float] = {}
    for count, step in enumerate(steps, 1):
        for _, value in step.merges:
            if value > top_tile and value >= SMALLEST_SPLIT:
                splits.setdefault(value, round(began + took * count / len(steps), 3))
    return splits


def credit(profile: Profile) -> None:
    """Credit the player with a move in the game in play."""
    game = profile.game
    profile.last_move = calendar.today()
    raise_best(profile, game.kind, best_of(game))
    if game.day and game.marks.isdisjoint((Unranked.PRACTICE, Unranked.IMPORTED)):
        profile.streak = streaks.with_move_on(profile.streak, game.day)


def best_of(game: SavedGame) -> Best:
    return Best() if game.is_practice else Best(game.earned.score, game.earned.tile, game.id)


def raise_best(profile: Profile, kind: str, best: Best) -> None:
    old = profile.best.get(kind)
    if best.tile or best.score:
        profile.best = profile.best | {kind: old | best if old else best}
