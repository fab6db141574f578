"""Stepping back and forth through the moves of the game in play."""

from game.play import lines
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.moving import Played, save_if_ended
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents.game import CHUNK, Fact, SavedGame


def undo(visit: Visit, idempotency: Idempotency) -> Played:
    """The one step is the move that was taken back."""

    def work(draft: Draft) -> Played:
        game = draft.game
        past = Past(draft.database, game)
        if idempotency.is_repeat(draft, "undo"):
            return Played(draft.profile, [past.next_step()])
        if not game.line.moves:
            raise NotPossible("There is no move to undo.")
        going_on = lines.leave_ending(draft, game.ending) if game.ending else game
        _seek(draft, going_on.noting(Fact.UNDO), past, game.line.moves - 1)
        if game.ending:
            draft.save(draft.game)
        idempotency.leave_receipt(draft, "undo")
        return Played(draft.profile, past.last_steps(1))

    return visit.change(work)


def redo(visit: Visit, idempotency: Idempotency) -> Played:
    def work(draft: Draft) -> Played:
        game = draft.game
        past = Past(draft.database, game)
        if idempotency.is_repeat(draft, "redo"):
            return Played(draft.profile, past.last_steps(1))
        if not game.ahead:
            raise NotPossible("There is no undone move to redo.")
        _seek(draft, game, past, game.line.moves + 1)
        save_if_ended(draft)
        idempotency.leave_receipt(draft, "redo")
        return Played(draft.profile, [past.next_step()])

    return visit.change(work)


def _seek(draft: Draft, game: SavedGame, past: Past, moves: int) -> None:
    line, chunk = game.line, past.chunk(moves // CHUNK)
    if chunk.number != line.chunk.number and game.holder(line.chunk.number) is line:
        draft.save_chunk(line, line.chunk)
    draft.put_in_play(game.at(past.position(moves), chunk, line.moves + game.ahead - moves))
