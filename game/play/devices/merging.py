"""Making two players one, when a browser that has its own games joins another player."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from game.play import calendar, daily, earning, policy, starting, streaks
from game.play.draft import Draft
from game.play.history import duplicates
from game.play.learning import lessons, puzzles
from game.store import devices, games, learning, totals
from game.store.documents.game import SavedGame, Unranked
from game.store.documents.profile import Profile
from game.store.leaderboard import entries


class Merged(Struct):
    games: int  #: that were brought in
    second_attempts: int  #: daily games that are unranked now
    second_entries: int  #: scores that gave way to a better one on the same table


def merge(draft: Draft, joiner: Draft) -> Merged:
    """Note on the draft all that moves the joiner's things to its player."""
    database, both = draft.database, (draft.player.id, joiner.player.id)
    own_games, their_games = _outlines(draft), _outlines(joiner)
    if repeated := duplicates.repeated(own_games, their_games):
        draft.writes.append(partial(games.set_aside, repeated))
    draft.writes.append(partial(devices.hand_over, joiner.player.id, draft.player.id))
    if joiner.player.profile is None:
        return Merged(0, 0, 0)
    if joiner.game.family and (first := joiner.get(joiner.game.family)):
        draft.save(first)  # so that it gets what its copy has earned lately
    draft.save(joiner.game)
    for profile in (draft.profile, joiner.profile):  # Best is to name the game that stays listed
        profile.best = {
            kind: replace(best, game_id=None) if best.game_id in repeated else best
            for kind, best in profile.best.items()
        }
    _add_profile(draft.profile, joiner.profile)
    kept = puzzles.without_doubles([*puzzles.load(draft), *puzzles.load(joiner)])
    ids = [puzzle.id for puzzle in kept]
    draft.writes.append(partial(learning.keep_only_puzzles, draft.player.id, ids))

    listed = [entry for player_id in both for entry in entries.of_player(database, player_id)]
    days = [calendar.today() + timedelta(offset) for offset in (-1, 0, 1)]
    attempts = [game for one in (draft, joiner) for game in daily.attempts(one, days).values()]
    seconds = _second_attempts(attempts, {entry.game_id for entry in listed})
    for game in seconds:
        draft.save(game.marked(Unranked.SECOND_ATTEMPT))
        draft.profile.rev += game.id == draft.game.id
    brought = sum(kind.totals.games for kind in totals.of_player(database, joiner.player.id))
    twice = sum(one.id in repeated and one.moves > 0 and not one.family for one in their_games)
    tables = [one.leaderboard for one in listed if not entries.is_weekly(one.leaderboard)]
    return Merged(
        games=brought - twice,
        second_attempts=sum(game.listed for game in seconds),
        second_entries=len(tables) - len(set(tables)),
    )


def _outlines(draft: Draft) -> list[games.Outline]:
    """The row of the game in play may be behind."""
    game = draft.player.game
    return [
        one._replace(moves=game.own_moves, likeness=game.likeness)
        if game and game.id == one.id
        else one
        for one in games.outlines(draft.database, draft.player.id)
    ]


def _add_profile(own: Profile, joining: Profile) -> None:
    for kind, best in joining.best.items():
        earning.raise_best(own, kind, best)
    for lesson_id, steps in joining.lessons.items():
        lessons.raise_solved(own, lesson_id, steps)
    # No request that the joining browser built on its old game may apply to this one.
    own.rev = max(own.rev, joining.rev + 1)
    own.last_move = max(filter(None, (own.last_move, joining.last_move)), default=None)
    own.streak = streaks.joint(own.streak, joining.streak)
    if joining.dropped != own.dropped:  # otherwise one has them from the other's download
        own.dropped += joining.dropped
    if not joining.game.ended:
        starting.offer_back(own, joining.game)


def _second_attempts(attempts: Sequence[SavedGame], listed_ids: set[str]) -> list[SavedGame]:
    """Where both played on a board that is still open, all but the attempt that stands.

    That is the best entry, or else the first to be finished: a game in progress must not gain
    from the tiles that the other has shown.
    """

    def precedence(game: SavedGame) -> tuple[float, ...]:
        if game.submission and game.id in listed_ids:
            return 0, -game.score, game.submission.time
        return 1, not game.ended, not (game.listed or game.marks), game.started

    open_ones = [game for game in attempts if policy.daily_open(game.day)]
    stands = {game.day: game for game in sorted(open_ones, key=precedence, reverse=True)}
    return [game for game in open_ones if game is not stands[game.day]]
