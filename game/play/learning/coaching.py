"""Hints and reviews. The coach is handed boards and the spawn rule, and nothing else."""

import threading
import time
from functools import partial
from typing import NamedTuple

from game import Board
from game.coach import teaching
from game.coach.reasons import Reason, compare
from game.coach.review import COACH, Review
from game.coach.teaching import Suggestion, suggest
from game.play import policy
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.learning import puzzles
from game.play.past import Past
from game.play.visit import Visit
from game.store import learning
from game.store.documents import decode, encode
from game.store.documents.game import Fact, SavedGame
from game.store.documents.profile import Profile
from game.store.errors import Damaged, TooNew

#: The most that one request works on a review. The next request carries on.
SLICE_SECONDS = 0.25
_MOST_MOVES_A_SLICE = 1024
_WAIT_SECONDS = 0.05

# Reviews take turns, so that they never hold all of a worker's threads.
_reviewing = threading.Lock()


class Hinted(NamedTuple):
    profile: Profile
    suggestion: Suggestion


class Reviewed(NamedTuple):
    review: Review
    reasons: list[Reason]  #: for each of its mistakes


def hint(visit: Visit, idempotency: Idempotency) -> Hinted:
    # If the coach cannot work, that must come out before the game has paid for a hint.
    teaching.prepare(visit.draft().game.position.board)
    profile = idempotency.change(visit, "hint", _mark_hinted)
    return Hinted(profile, suggest(profile.game.position.board, profile.game.spawn))


def _mark_hinted(draft: Draft) -> None:
    if draft.game.position.over:
        raise NotPossible("The game is over, so there is no move to suggest.")
    if not draft.game.has(Fact.HELP):
        draft.put_in_play(draft.game.noting(Fact.HELP))


def review(visit: Visit, line_id: str, *, fresh: bool = False) -> Reviewed:
    """A finished game's review, after at most one more slice of work.

    With `fresh`, a finished review by an earlier coach is done again.
    """
    game = visit.change(lambda draft: draft.find(line_id))
    if not policy.reviewable(game):
        raise NotPossible("Only a finished 4x4 game can be reviewed.")
    found = _stored_review(visit, game)
    if not found or (found.coach < COACH and (fresh or not found.done)):
        found = Review.of_game_ending_in(game.position)
    if not found.done and _reviewing.acquire(timeout=_WAIT_SECONDS):
        try:
            _work(found, Past(visit.database, game), game)
        finally:
            _reviewing.release()
        # An imported game may be a bot's, and its mistakes would push out the player's own.
        practice = [] if game.imported else puzzles.from_review(found, game.spawn)
        visit.change(lambda draft: _keep_review(draft, game, found, practice))
    why = []
    for one in found.mistakes:
        about = found.focus_shown_by(one)
        why.append(compare(Board.from_rows(one.board), game.spawn, one.better, [one.played], about))
    return Reviewed(found, why)


def _stored_review(visit: Visit, game: SavedGame) -> Review | None:
    data = learning.load_review(visit.database, game)
    try:
        found = decode(data, Review) if data else None
    except Damaged:
        return None  # it can simply be worked out again
    if found and found.coach > COACH:
        raise TooNew(f"a stored review is by coach {found.coach}, from a newer twenty48")
    return found


def _keep_review(
    draft: Draft, game: SavedGame, review: Review, practice: list[learning.Puzzle]
) -> None:
    reviewed, game = game.position, draft.find(game.line.id)
    if game.position != reviewed:
        raise NotPossible("The game changed during its review. Ask again.")
    draft.save(game.noting(Fact.HELP))  # it names better moves, so playing on is with the coach
    draft.writes.append(partial(learning.put_review, game, encode(review)))
    puzzles.add(draft, practice)


def _work(review: Review, past: Past, game: SavedGame) -> None:
    deadline = time.monotonic() + SLICE_SECONDS
    before = past.position(review.seen)
    for after, step in past.walk(before, min(game.line.moves, review.seen + _MOST_MOVES_A_SLICE)):
        review.add(before.board, before.score, game.spawn, step.direction)
        before = after
        time.sleep(0)  # lets other players' requests have the interpreter
        if time.monotonic() > deadline:
            break
    while review.seen == review.moves and not review.done and time.monotonic() < deadline:
        review.examine_suspect(game.spawn)
        time.sleep(0)
