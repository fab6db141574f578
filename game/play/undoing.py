"""Stepping back and forth through the moves of the game in play."""

from functools import partial

from game.play import copying, policy
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.move_log import MoveLog
from game.play.moving import Played
from game.store import learning
from game.store.documents.game import CHUNK, SavedGame, Unranked


def undo(caller: Caller, idempotency: Idempotency) -> Played:
    """The one step is the move that was taken back."""

    def work(draft: Draft) -> Played:
        game = draft.game
        log = MoveLog(draft.database, game)
        if idempotency.is_repeat(draft, "undo"):
            return Played(draft.profile, [log.next_step()])
        if not game.moves:
            raise NotPossible("There is no move to undo.")
        go_back(draft, game.moves - 1)
        idempotency.leave_receipt(draft, "undo")
        return Played(draft.profile, log.last_steps(1))

    return caller.change(work)


def redo(caller: Caller, idempotency: Idempotency) -> Played:
    def work(draft: Draft) -> Played:
        game = draft.game
        log = MoveLog(draft.database, game)
        if idempotency.is_repeat(draft, "redo"):
            return Played(draft.profile, log.last_steps(1))
        if not game.ahead:
            raise NotPossible("There is no undone move to redo.")
        reached = seek(draft, game, log, game.moves + 1)
        if not copying.return_to_parent(draft, reached):
            draft.put_in_play(reached)
        idempotency.leave_receipt(draft, "redo")
        return Played(draft.profile, [log.next_step()])

    return caller.change(work)


def go_back(draft: Draft, moves: int) -> None:
    """Take the game in play to the position after so many moves, which may be where it stands."""
    game = draft.game
    if moves != game.moves:
        going_on = (_leave_ending(draft) if game.ended else game).marked(Unranked.UNDO)
        draft.put_in_play(seek(draft, going_on, MoveLog(draft.database, game), moves))


def _leave_ending(draft: Draft) -> SavedGame:
    """The game in which the last move of the ending in play can be taken back."""
    game = ending = draft.game
    if policy.is_final(ending):
        game = copying.with_same_tiles(draft, ending)
    else:
        draft.writes.append(partial(learning.drop_review, ending.id))
    # A review names better moves, so playing on is with the coach.
    return game.marked(Unranked.COACH) if learning.load_review(draft.database, ending.id) else game


def seek(draft: Draft, game: SavedGame, log: MoveLog, moves: int) -> SavedGame:
    chunk = log.chunk(moves // CHUNK)
    if chunk.number != game.chunk.number:
        draft.save_chunk(game, game.chunk)
    return game.at(log.position(moves), chunk, game.moves + game.ahead - moves)
