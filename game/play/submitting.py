"""Offering an ending to a leaderboard, once it has been replayed and compared with the coach."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import TypeVar

from game import Position
from game.coach import agreement
from game.play import policy, slow_reading
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.move_log import MoveLog
from game.store.documents.game import SavedGame, Standing, Unranked
from game.store.errors import Damaged
from game.store.leaderboard.entries import Entry

Result = TypeVar("Result")


def once_verified(
    caller: Caller,
    find: Callable[[Draft], SavedGame],
    enter: Callable[[Draft, SavedGame, bool], Result],
) -> Result:
    """Replay the ending that `find` gives, and `enter` it if that leads to what is stored.

    `enter` is also told whether the game's moves are like the coach's.
    """
    checked = policy.require_ended(caller.change(find))
    like_the_coach = slow_reading.run(caller, _examine, checked)

    def work(draft: Draft) -> Result:
        game = find(draft)
        if game.position != checked.position:
            raise NotPossible("The game changed while its score was checked. Ask again.")
        return enter(draft, game, like_the_coach)

    return caller.change(work)


def entry_of(draft: Draft, game: SavedGame, name: str, leaderboard: str, token: str = "") -> Entry:
    assert game.submission
    return Entry(
        id=secrets.token_hex(8),
        leaderboard=leaderboard,
        link=game.challenge.token if game.challenge else None,
        player_id=draft.player.id,
        game_id=game.id,
        token=token,
        name=name,
        score=game.score,
        top_tile=game.position.board.top_tile,
        moves=game.moves,
        undone=policy.undone(game),
        hinted=policy.hinted(game),
        seconds=game.seconds,
        submitted=game.submission.time,
    )


def _examine(draft: Draft, game: SavedGame) -> bool:
    """Verify a game, and say whether it is like the coach's. A hinted one needs no comparing."""
    log = MoveLog(draft.database, game)
    _verify(log, game)
    if Unranked.COACH in game.marks:
        return False
    # A ranked game's seed is secret until its last move, so its player cannot foresee the sample.
    chance = Random(game.seed)
    return agreement.like_the_coach(game.moves, partial(_played, log), game.spawn, chance)


def _played(log: MoveLog, stretch: range) -> Iterator[agreement.Played]:
    return ((before.board, direction) for before, direction in log.played(stretch))


def _verify(log: MoveLog, game: SavedGame) -> None:
    is_ranked = game.standing is Standing.RANKED
    position = Position.opening(game.rules, game.seed) if is_ranked else log.position(0)
    for reached, _ in log.walk(position, game.moves):
        position = reached
    if position != game.position:
        raise Damaged(f"game {game.id} does not replay to its stored board and score")
