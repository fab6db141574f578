"""Hints and reviews. The coach is handed boards and the spawn rule, and nothing else."""

from functools import partial
from typing import NamedTuple

from game import Board, Spawn, slow
from game.coach.reasons import Reason, compare
from game.coach.review import COACH, Review
from game.coach.teaching import Suggestion, suggest
from game.play import policy, slow_reading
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


class Hinted(NamedTuple):
    profile: Profile
    suggestion: Suggestion


class Reviewed(NamedTuple):
    review: Review
    reasons: list[Reason]  #: for each of its mistakes


def hint(visit: Visit, idempotency: Idempotency) -> Hinted:
    # The coach is asked first, so that no game pays for a hint that it does not get.
    before = visit.draft().game
    suggestion = None if before.position.over else _suggestion(before)
    profile = idempotency.change(visit, "hint", _mark_hinted)
    if suggestion is None or profile.game.position != before.position:
        suggestion = _suggestion(profile.game)  # another request has changed the game meanwhile
    return Hinted(profile, suggestion)


def _suggestion(game: SavedGame) -> Suggestion:
    return slow.run(suggest, game.position.board, game.spawn)


def _mark_hinted(draft: Draft) -> None:
    if draft.game.position.over:
        raise NotPossible("The game is over, so there is no move to suggest.")
    if not draft.game.has(Fact.HELP):
        draft.put_in_play(draft.game.noting(Fact.HELP))


def review(visit: Visit, line_id: str, *, fresh: bool = False) -> Reviewed:
    """A finished game's review, which is worked out once and stored.

    With `fresh`, a finished review by an earlier coach is done again.
    """
    game = visit.change(lambda draft: draft.find(line_id))
    if not policy.reviewable(game):
        raise NotPossible("Only a finished 4x4 game can be reviewed.")
    found = _stored_review(visit, game)
    if found and not (fresh and found.coach < COACH):
        return Reviewed(found, slow.run(_reasons, found, game.spawn))
    made = slow_reading.run(visit, _work_out, game)
    # An imported game may be a bot's, and its mistakes would push out the player's own.
    practice = [] if game.imported else puzzles.from_review(made.review, game.spawn)
    visit.change(lambda draft: _keep_review(draft, game, made.review, practice))
    return made


def _stored_review(visit: Visit, game: SavedGame) -> Review | None:
    data = learning.load_review(visit.database, game)
    try:
        found = decode(data, Review) if data else None
    except Damaged:
        return None  # it can simply be worked out again
    if found and found.coach > COACH:
        raise TooNew(f"a stored review is by coach {found.coach}, from a newer twenty48")
    return found if found and found.done else None  # earlier releases stored some half done


def _keep_review(
    draft: Draft, game: SavedGame, review: Review, practice: list[learning.Puzzle]
) -> None:
    reviewed, game = game.position, draft.find(game.line.id)
    if game.position != reviewed:
        raise NotPossible("The game changed during its review. Ask again.")
    draft.save(game.noting(Fact.HELP))  # it names better moves, so playing on is with the coach
    draft.writes.append(partial(learning.put_review, game, encode(review)))
    puzzles.add(draft, practice)


def _work_out(draft: Draft, game: SavedGame) -> Reviewed:
    review, past = Review.of_game_ending_in(game.position), Past(draft.database, game)
    before = past.position(0)
    for after, step in past.walk(before, game.line.moves):
        review.add(before.board, before.score, game.spawn, step.direction)
        before = after
    while not review.done:
        review.examine_suspect(game.spawn)
    return Reviewed(review, _reasons(review, game.spawn))


def _reasons(review: Review, spawn: Spawn) -> list[Reason]:
    why = []
    for one in review.mistakes:
        about = review.focus_shown_by(one)
        why.append(compare(Board.from_rows(one.board), spawn, one.better, [one.played], about))
    return why
