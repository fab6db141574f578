"""Hints and reviews. The coach is handed boards and the spawn rule, and nothing else."""

import threading
import time
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from game import Board
from game.coach.advice import Advice, advise
from game.coach.review import Review
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.past import Past
from game.store import reviews
from game.store.database import Database
from game.store.documents import SavedGame, encode

#: The most that one request works on a review. The next request carries on.
SLICE_SECONDS = 0.25
_MOST_MOVES_A_SLICE = 1024
_WAIT_SECONDS = 0.05

# Reviews take turns, so that they never hold all of a worker's threads.
_reviewing = threading.Lock()


def advice_for(game: SavedGame) -> Advice:
    board = Board(game.powers)
    if board.stuck:
        raise NotPossible("The game is over, so there is no move to suggest.")
    return advise(board, game.spawn)


def take_hint(draft: Draft) -> None:
    advice_for(draft.game)  # if there is none to be had, the game must not pay for it
    if not draft.game.hinted:
        draft.show(replace(draft.game, hinted=True))


def review_some(database: Database, game: SavedGame) -> tuple[Review, bool]:
    """A finished game's review after at most one slice of work, and whether there was any."""
    if game.size != 4:
        raise NotPossible("Only 4x4 games can be reviewed.")
    review = Review(game.moves)
    if data := reviews.load(database, game.id):
        with suppress(msgspec.DecodeError):  # it can simply be worked out again
            review = msgspec.json.decode(data, type=Review)
    if review.done or not _reviewing.acquire(timeout=_WAIT_SECONDS):
        return review, False
    try:
        _work(review, Past(database, game), game)
    finally:
        _reviewing.release()
    return review, True


def keep_review(draft: Draft, game: SavedGame, review: Review) -> None:
    """Apart from the work, which should not be repeated each time the player moves meanwhile."""
    if draft.finished_game(game.id).position != game.position:
        raise NotPossible("The game changed during its review. Ask again.")
    draft.writes.append(partial(reviews.put, game.id, encode(review)))


def _work(review: Review, past: Past, game: SavedGame) -> None:
    deadline = time.monotonic() + SLICE_SECONDS
    before = past.position(review.seen)
    for after, step in past.walk(before, min(game.moves, review.seen + _MOST_MOVES_A_SLICE)):
        review.add(before.board, before.score, game.spawn, step.direction)
        before = after
        time.sleep(0)  # lets other players' requests have the interpreter
        if time.monotonic() > deadline:
            break
