"""Stepping back and forth through the moves of the game in play."""

from msgspec.structs import replace

from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.past import Past
from game.store import reviews
from game.store.documents import PAGE


def undo(draft: Draft) -> None:
    game = draft.game
    if not game.moves:
        raise NotPossible("There is no move to undo.")
    if game.position.over:
        if reviews.load(draft.database, game.id):
            draft.show(replace(game, hinted=True))  # the review has named better moves
        draft.drop_game(game)
    _seek(draft, game.moves - 1)


def redo(draft: Draft) -> None:
    game = draft.game
    if not game.ahead:
        raise NotPossible("There is no undone move to redo.")
    _seek(draft, game.moves + 1)
    if draft.game.position.over:
        draft.keep_game(draft.game)


def _seek(draft: Draft, moves: int) -> None:
    game = draft.game
    past = Past(draft.database, game)
    position, page = past.position(moves), past.page(moves // PAGE)
    if page.number != game.page.number:
        draft.keep_page(game, game.page)
    ahead = game.moves + game.ahead - moves
    draft.show(replace(game.at(position, page), ahead=ahead, undone=True))
