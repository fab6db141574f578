"""Stepping back and forth through the moves of the game in play."""

import time

from msgspec.structs import replace

from game.play import history
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.past import Past
from game.play.starting import new_id
from game.store import reviews
from game.store.documents import PAGE, SavedGame


def undo(draft: Draft) -> None:
    game = draft.game
    if not game.moves:
        raise NotPossible("There is no move to undo.")
    past = Past(draft.database, game)
    if game.position.over:
        _reopen(draft, game)
    _seek(draft, past, game.moves - 1)


def _reopen(draft: Draft, game: SavedGame) -> None:
    # A review has named better moves, so playing on from one is playing with the coach.
    hinted = game.hinted or reviews.load(draft.database, game.id) is not None
    reopened = replace(game, hinted=hinted, token="", verified=0, submission=None)
    if game.token:
        # What is public stays as it is, and play goes on in a copy.
        reopened = replace(reopened, id=new_id(), started=time.time())
        draft.copy_pages(game, reopened)
        history.make_room(draft, game)
    else:
        draft.drop_game(game)
    draft.show(reopened)


def redo(draft: Draft) -> None:
    game = draft.game
    if not game.ahead:
        raise NotPossible("There is no undone move to redo.")
    _seek(draft, Past(draft.database, game), game.moves + 1)
    if draft.game.position.over:
        draft.keep_game(draft.game)


def _seek(draft: Draft, past: Past, moves: int) -> None:
    game = draft.game
    position, page = past.position(moves), past.page(moves // PAGE)
    if page.number != game.page.number:
        draft.keep_page(game, game.page)
    ahead = game.moves + game.ahead - moves
    draft.show(replace(game.at(position, page), ahead=ahead, undone=True))
