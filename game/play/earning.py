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


def after_moves(before: SavedGame, game: SavedGame, steps: Sequence[Step]) -> SavedGame:
    """`game` is `before` at the position to which these steps have led."""
    now, old, goal = calendar.now(), before.earned, game.rules.goal
    tile, seconds, splits = 1 << max(game.powers), game.seconds, game.splits
    if seconds is not None and splits is not None:
        if before.moves or before.own_moves:  # the clock starts with the first move
            seconds = round(seconds + min(max(now - old.played, 0), PAUSE_SECONDS), 3)
        if tile > old.tile:
            made = (value for step in steps for _, value in step.merges if value > old.tile)
            splits = splits | {value: seconds for value in made if value >= SMALLEST_SPLIT}
    won = old.won or 1 << max(before.powers) < goal <= tile
    earned = Earned(
        now, max(old.score, game.score), max(old.tile, tile), won, old.finished or game.ended
    )
    own_moves = game.own_moves + len(steps)
    return replace(
        game, earned=earned, own_moves=own_moves, listed=True, seconds=seconds, splits=splits
    )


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
