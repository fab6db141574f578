"""Making two players one, when a browser that has its own games joins another player."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from game.play import achievements, policy
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.history import retention
from game.play.learning import puzzles
from game.store import devices, learning
from game.store.documents.game import Fact, SavedGame
from game.store.documents.profile import Previous, Profile
from game.store.leaderboard import entries

#: How many players' worth of games and puzzles one player may come to hold.
LARGEST_QUOTA = 5


class Merged(Struct):
    games: int  #: that were brought in
    second_attempts: int  #: daily games that are unranked now
    second_entries: int  #: scores that gave way to a better one on the same table


def merge(draft: Draft, joiner: Draft) -> Merged:
    """Note on the draft all that moves the joiner's things to its player."""
    draft.writes.append(partial(devices.hand_over, joiner.player.id, draft.player.id))
    if joiner.player.profile is None:
        return Merged(0, 0, 0)
    brought = [game for game in joiner.all_games() if retention.worth_keeping(game)]
    games = [*draft.all_games(), *brought]
    if retention.worth_keeping(joiner.game):
        draft.save(joiner.game)
    _add_profile(draft.profile, joiner.profile)
    _widen_quota(draft.profile, games, _merge_puzzles(draft, joiner))

    both = draft.player.id, joiner.player.id
    listed = [entry for player in both for entry in entries.of_player(draft.database, player)]
    seconds = _second_attempts([game.root for game in games], {entry.ending for entry in listed})
    for game in seconds:
        draft.save(game.noting(Fact.SECOND_ATTEMPT))
        draft.profile.rev += game.id == draft.game.id
    return Merged(
        games=retention.totals(brought).games,
        second_attempts=sum(game.played for game in seconds),
        second_entries=len(listed) - len({entry.leaderboard for entry in listed}),
    )


def _add_profile(own: Profile, joining: Profile) -> None:
    # A best tile that one of them has not worked out yet is worked out again from all the games.
    unknown = {kind for one in (own, joining) for kind in one.best.keys() - one.best_tile.keys()}
    best_tile = _highest(own.best_tile, joining.best_tile)
    own.best_tile = {kind: tile for kind, tile in best_tile.items() if kind not in unknown}
    own.best = _highest(own.best, joining.best)
    own.lessons = _highest(own.lessons, joining.lessons)
    # No request that the joining browser built on its old game may apply to this one.
    own.rev = max(own.rev, joining.rev + 1)
    own.played |= joining.played
    own.last_move = max(filter(None, (own.last_move, joining.last_move)), default=None)
    own.streak = achievements.joint_streak(own.streak, joining.streak)
    own.dropped += joining.dropped
    if joining.game.played and not joining.game.ending:
        own.previous = Previous(joining.game.line.id, joining.game.line.score)
        own.best_abandoned = None


def _highest(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return {kind: max(one.get(kind, 0), other.get(kind, 0)) for kind in one | other}


def _merge_puzzles(draft: Draft, joiner: Draft) -> int:
    """Gives how many the player then has."""
    kept = puzzles.without_doubles([*puzzles.load(draft), *puzzles.load(joiner)])
    ids = [puzzle.id for puzzle in kept]
    draft.writes.append(partial(learning.keep_only_puzzles, draft.player.id, ids))
    return len(kept)


def _widen_quota(profile: Profile, games: list[SavedGame], puzzle_count: int) -> None:
    """So that the merge itself pushes nothing out."""
    needed = max(retention.share_of_bounds(games), puzzle_count / puzzles.MOST_PUZZLES)
    if needed > LARGEST_QUOTA:
        raise NotPossible(
            "Together these two players have more games or puzzles than one can keep. Download"
            " this browser's games and delete its data, then open the link again."
        )
    profile.quota = max(profile.quota, math.ceil(needed))


def _second_attempts(games: Sequence[SavedGame], listed_keys: set[str]) -> list[SavedGame]:
    """Where both played on a board that is still open, all but the attempt that stands.

    That is the best entry, or else the first to be finished: a game in progress must not gain
    from the tiles that the other has shown.
    """

    def precedence(game: SavedGame) -> tuple[float, ...]:
        ending = game.ending
        if ending and ending.submission and ending.key in listed_keys:
            return 0, -ending.score, ending.submission.time
        return 1, not ending, not (game.played or game.has(Fact.HELP)), game.line.started

    attempts = [game for game in games if policy.daily_open(policy.attempted_day(game))]
    standing = {game.day: game for game in sorted(attempts, key=precedence, reverse=True)}
    return [game for game in attempts if game is not standing[game.day]]
