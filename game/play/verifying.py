"""Checking a finished game's score by replaying it from its seed, a slice at a time."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game import Position
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents import CHUNK, SavedGame
from game.store.errors import Damaged

#: The most moves that one request replays. The next request carries on.
SLICE = 800 * CHUNK

Result = TypeVar("Result")


class Verifying(NamedTuple):
    fraction_done: float


def once_verified(
    visit: Visit,
    find: Callable[[Draft], SavedGame],
    enter: Callable[[Draft, SavedGame], Result],
) -> Result | Verifying:
    """Replay more of the game that `find` gives, and `enter` it if that reaches its end."""
    checked = visit.change(find)
    verified = _replay_some(Past(visit.database, checked), checked)

    def work(draft: Draft) -> Result | Verifying:
        game = find(draft)
        if game.position != checked.position:
            raise NotPossible("The game changed while its score was checked. Ask again.")
        if verified == game.moves:
            return enter(draft, game)
        game = replace(game, verified=max(game.verified, verified))
        draft.amend(game)
        return Verifying(game.verified / game.moves)

    return visit.change(work)


def _replay_some(past: Past, game: SavedGame) -> int:
    """Replay from the seed, or from the chunk that earlier replays reached, to what is stored."""
    if game.verified:
        position = past.position(game.verified)
    else:
        position = Position.opening(game.rules, game.seed, past.given_board())
    stop = min(game.moves, game.verified + SLICE)
    for reached, _ in past.walk(position, stop):
        position = reached
        if reached.moves % CHUNK == 0:
            time.sleep(0)  # lets other players' requests have the interpreter
    if position != (game.position if stop == game.moves else past.position(stop)):
        raise Damaged(f"game {game.id} does not replay to its stored board and score")
    return stop
