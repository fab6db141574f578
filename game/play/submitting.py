"""Offering an ending to a leaderboard, once its score is checked by replaying it from its seed."""

import secrets
import time
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game import Position
from game.play.draft import Draft, ending_of
from game.play.errors import NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents.game import CHUNK, Fact, SavedGame, Submission
from game.store.errors import Damaged
from game.store.leaderboard.entries import Entry

#: The most moves that one request replays. The next request carries on.
SLICE = 800 * CHUNK

Result = TypeVar("Result")


class Checking(Struct):
    progress: float  #: from 0 to 1


def once_verified(
    visit: Visit,
    find: Callable[[Draft], SavedGame],
    enter: Callable[[Draft, SavedGame], Result],
) -> Result | Checking:
    """Replay more of the ending that `find` gives, and `enter` it if that reaches its end."""
    checked = visit.change(find)
    verified = _replay_some(Past(visit.database, checked), checked)

    def work(draft: Draft) -> Result | Checking:
        game = find(draft)
        if game.position != checked.position:
            raise NotPossible("The game changed while its score was checked. Ask again.")
        ending = ending_of(game)
        if verified == ending.moves:
            return enter(draft, game)
        ending = replace(ending, verified=max(ending.verified, verified))
        draft.save(replace(game, line=ending))
        return Checking(round(ending.verified / ending.moves, 3))

    return visit.change(work)


def entry_of(
    draft: Draft, game: SavedGame, submission: Submission, leaderboard: str, token: str = ""
) -> Entry:
    ending = ending_of(game)
    return Entry(
        id=secrets.token_hex(8),
        leaderboard=leaderboard,
        link=game.challenge.token if game.challenge else None,
        player_id=draft.player.id,
        ending=ending.key,
        token=token,
        name=submission.name,
        score=ending.score,
        top_tile=game.position.board.top_tile,
        moves=ending.moves,
        undone=game.has(Fact.UNDO),
        hinted=game.has(Fact.HELP),
        submitted=submission.time,
    )


def _replay_some(past: Past, game: SavedGame) -> int:
    """Replay from the seed, or from the chunk that earlier replays reached, to what is stored."""
    ending = ending_of(game)
    if ending.verified:
        position = past.position(ending.verified)
    else:
        position = Position.opening(game.rules, game.seed, past.given_board())
    stop = min(ending.moves, ending.verified + SLICE)
    for reached, _ in past.walk(position, stop):
        position = reached
        if reached.moves % CHUNK == 0:
            time.sleep(0)  # lets other players' requests have the interpreter
    if position != (game.position if stop == ending.moves else past.position(stop)):
        raise Damaged(f"game {game.id} does not replay to its stored board and score")
    return stop
