"""Playing moves in the game in play."""

from collections.abc import Iterable

from msgspec.structs import replace

from game import Direction, Step
from game.engine.slide import LETTERS
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.store.documents import PAGE, Page

MOST_MOVES = 1_000_000


def move(draft: Draft, directions: Iterable[Direction]) -> list[Step]:
    """Play each direction in turn. Those that change nothing are passed over."""
    game = draft.game
    position, page = game.position, game.page
    steps = []
    for direction in directions:
        position, step = position.move(direction)
        if step is None:
            continue
        if position.moves > MOST_MOVES:
            raise NotPossible(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
        steps.append(step)
        page = replace(page, moves=page.moves[: (position.moves - 1) % PAGE] + LETTERS[direction])
        if position.moves % PAGE == 0:
            draft.keep_page(game, page)
            page = Page(page.number + 1, position.board.powers, position.score)
    if steps:
        if game.ahead:
            draft.drop_pages_after(game, page.number)
        game = game.at(position, page)
        draft.show(game)
        if position.over:
            draft.keep_game(game)
    return steps
