"""Stepping back and forth through the moves of the game in play."""

from msgspec.structs import replace

from game.play import endings
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.moving import Played
from game.play.once import Once
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents import CHUNK


def undo(visit: Visit, once: Once) -> Played:
    """The one step is the move that was taken back."""

    def work(draft: Draft) -> Played:
        game = draft.game
        past = Past(draft.database, game)
        if once.is_repeat(draft, "undo"):
            return Played(draft.progress, [past.next_step()])
        if not game.moves:
            raise NotPossible("There is no move to undo.")
        if game.position.over:
            endings.reopen(draft)
        _seek(draft, past, game.moves - 1)
        once.leave_receipt(draft, "undo")
        return Played(draft.progress, past.last_steps(1))

    return visit.change(work)


def redo(visit: Visit, once: Once) -> Played:
    def work(draft: Draft) -> Played:
        game = draft.game
        past = Past(draft.database, game)
        if once.is_repeat(draft, "redo"):
            return Played(draft.progress, past.last_steps(1))
        if not game.ahead:
            raise NotPossible("There is no undone move to redo.")
        _seek(draft, past, game.moves + 1)
        if draft.game.position.over:
            endings.end(draft)
        once.leave_receipt(draft, "redo")
        return Played(draft.progress, [past.next_step()])

    return visit.change(work)


def _seek(draft: Draft, past: Past, moves: int) -> None:
    game = draft.game
    position, chunk = past.position(moves), past.chunk(moves // CHUNK)
    if chunk.number != game.chunk.number:
        draft.keep_chunk(game, game.chunk)
    ahead = game.moves + game.ahead - moves
    draft.put_in_play(replace(game.at(position, chunk), ahead=ahead, undone=True))
