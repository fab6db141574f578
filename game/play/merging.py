"""Making two players one, when a browser that has its own games joins another player."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.play import achievements, history, policy, puzzles
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.store import entries, merging, results
from game.store import puzzles as stored_puzzles
from game.store.documents import Previous, Progress, SavedGame, Totals

#: How many players' worth of games and puzzles one player may come to hold.
MOST_ROOM = 5


class Merged(NamedTuple):
    """What the player is told."""

    games: int = 0  #: that were brought in
    second_attempts: int = 0  #: daily games that are unranked now
    second_entries: int = 0  #: scores that gave way to a better one on the same table


def merge(draft: Draft, joiner: Draft) -> Merged:
    """Note on the draft all that moves the joiner's things to its player."""
    draft.writes.append(partial(merging.hand_over, joiner.player.id, draft.player.id))
    if joiner.player.progress is None:
        return Merged()
    brought = [game for game in joiner.own_games() if history.worth_keeping(game)]
    games = [*draft.own_games(), *brought]
    if history.worth_keeping(joiner.game):
        draft.keep_game(joiner.game)
    _add_progress(draft, joiner.progress)
    _make_room(draft, games, _merge_puzzles(draft, joiner))

    database, both = draft.database, (draft.player.id, joiner.player.id)
    listed = [entry for player in both for entry in entries.of_player(database, player)]
    seconds = _second_attempts(games, {entry.game_id for entry in listed})
    for game in seconds:
        _unrank(draft, game)
    tables = [entry.leaderboard for entry in listed]
    tables += [token for player in both for token in results.tables_of(database, player)]
    return Merged(
        games=sum(policy.counts_for_totals(game) for game in brought),
        second_attempts=sum(game.played for game in seconds),
        second_entries=len(tables) - len(set(tables)),
    )


def _add_progress(draft: Draft, joining: Progress) -> None:
    own = draft.progress
    # A best tile that one of them has not worked out yet is worked out again from all the games.
    unknown = {kind for one in (own, joining) for kind in one.best.keys() - one.best_tile.keys()}
    best_tile = _highest(own.best_tile, joining.best_tile)
    draft.update(
        # No request that the joining browser built on its old game may apply to this one.
        rev=max(own.rev, joining.rev + 1),
        best=_highest(own.best, joining.best),
        best_tile={kind: tile for kind, tile in best_tile.items() if kind not in unknown},
        played=own.played or joining.played,
        last_move=max(filter(None, (own.last_move, joining.last_move)), default=None),
        streak=achievements.joint_streak(own.streak, joining.streak),
        dropped=Totals(
            games=own.dropped.games + joining.dropped.games,
            won=own.dropped.won + joining.dropped.won,
            moves=own.dropped.moves + joining.dropped.moves,
        ),
    )
    if joining.game.played and not joining.game.finished:
        draft.update(previous=Previous(joining.game.id, joining.game.score), worthier=None)


def _highest(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return {kind: max(one.get(kind, 0), other.get(kind, 0)) for kind in one | other}


def _merge_puzzles(draft: Draft, joiner: Draft) -> int:
    """Gives how many the player then has."""
    kept = puzzles.without_doubles([*puzzles.load(draft), *puzzles.load(joiner)])
    ids = [puzzle.id for puzzle in kept]
    draft.writes.append(partial(stored_puzzles.keep_only, draft.player.id, ids))
    return len(kept)


def _make_room(draft: Draft, games: Sequence[SavedGame], puzzle_count: int) -> None:
    """Widen the player's bounds, so that the merge itself pushes nothing out."""
    games = [game for game in games if not game.imported]
    needed = max(
        len(games) / history.MOST_GAMES,
        sum(game.moves + game.ahead for game in games) / history.MOST_MOVES_KEPT,
        puzzle_count / puzzles.MOST_PUZZLES,
    )
    if needed > MOST_ROOM:
        raise NotPossible(
            "Together these two players have more games or puzzles than one can keep. Download"
            " this browser's games and delete its data, then open the link again."
        )
    draft.update(room=max(draft.progress.room, math.ceil(needed)))


def _second_attempts(games: Sequence[SavedGame], listed_ids: set[str]) -> list[SavedGame]:
    """Where both played on a board that is still open, all but the attempt that stands.

    That is the best entry, or else the first to be finished: a game in progress must not gain
    from the tiles that the other has shown.
    """

    def precedence(game: SavedGame) -> tuple[float, ...]:
        if game.id in listed_ids and game.submission:
            return 0, -game.score, game.submission.time
        return 1, not game.finished, not (game.played or game.hinted), game.started

    attempts = [game for game in games if policy.board_open(policy.attempted_day(game))]
    standing = {game.day: game for game in sorted(attempts, key=precedence, reverse=True)}
    return [game for game in attempts if game is not standing[game.day]]


def _unrank(draft: Draft, game: SavedGame) -> None:
    game = replace(game, second_attempt=True)
    in_play = game.id == draft.game.id
    if in_play:
        draft.update(game=game, rev=draft.progress.rev + 1)
    if game.finished or not in_play:
        draft.keep_game(game)
