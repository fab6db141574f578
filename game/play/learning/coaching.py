"""Hints and reviews. The coach is handed boards and the spawn rule, and nothing else."""

from functools import partial
from typing import NamedTuple

from game import Board, Spawn, slow
from game.coach.reasons import Reason, compare
from game.coach.review import Review
from game.coach.teaching import Suggestion, suggest
from game.play import policy, slow_reading
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.learning import puzzles, stored_reviews
from game.play.move_log import MoveLog
from game.store import learning
from game.store.documents import encode
from game.store.documents.game import SavedGame, Unranked
from game.store.documents.profile import Profile


class Hinted(NamedTuple):
    profile: Profile
    suggestion: Suggestion


class Reviewed(NamedTuple):
    review: Review
    reasons: list[Reason]  #: for each of its mistakes


def hint(caller: Caller, idempotency: Idempotency) -> Hinted:
    # The coach is asked first, so that no game pays for a hint that it does not get.
    before = caller.draft().game
    suggestion = None if before.position.over else _suggestion(before)
    profile = idempotency.change(caller, "hint", _mark_hinted)
    if suggestion is None or profile.game.position != before.position:
        suggestion = _suggestion(profile.game)  # another request has changed the game meanwhile
    return Hinted(profile, suggestion)


def _suggestion(game: SavedGame) -> Suggestion:
    return slow.run(suggest, game.position.board, game.spawn)


def _mark_hinted(draft: Draft) -> None:
    if draft.game.position.over:
        raise NotPossible("The game is over, so there is no move to suggest.")
    if Unranked.COACH not in draft.game.marks:
        draft.put_in_play(draft.game.marked(Unranked.COACH))


def review(caller: Caller, game_id: str) -> Reviewed:
    """A finished game's review, which is worked out once and stored."""
    game = caller.find(game_id)
    if not policy.reviewable(game):
        raise NotPossible("Only a finished 4x4 game can be reviewed.")
    if found := stored_reviews.read(learning.load_review(caller.database, game.id)):
        return Reviewed(found, slow.run(_reasons, found, game.spawn))
    made = slow_reading.run(caller, _work_out, game)
    # A single record may be a bot's, and its mistakes would push out the player's own.
    practice = puzzles.from_review(made.review, game.spawn) if game.own_moves else []
    caller.change(lambda draft: _keep_review(draft, game, made.review, practice))
    return made


def _keep_review(
    draft: Draft, game: SavedGame, review: Review, practice: list[learning.Puzzle]
) -> None:
    if draft.find(game.id).position != game.position:
        raise NotPossible("The game changed during its review. Ask again.")
    if draft.game.parent == game.id and not draft.game.ended:  # as if reviewed before the undo
        draft.save(draft.game.marked(Unranked.COACH))
    data = encode(review)
    draft.new_bytes += len(data)
    draft.writes.append(partial(learning.put_review, draft.player.id, game, data))
    puzzles.add(draft, practice)


def _work_out(draft: Draft, game: SavedGame) -> Reviewed:
    review, log = Review.of_game_ending_in(game.position), MoveLog(draft.database, game)
    for before, direction in log.played(range(game.moves)):
        review.add(before.board, before.score, game.spawn, direction)
    review.conclude(game.spawn)
    return Reviewed(review, _reasons(review, game.spawn))


def _reasons(review: Review, spawn: Spawn) -> list[Reason]:
    why = []
    for one in review.mistakes:
        about = review.focus_shown_by(one)
        why.append(compare(Board.from_rows(one.board), spawn, one.better, [one.played], about))
    return why
