"""Beginning a game."""

import secrets
import time

from game import Game
from game.play.draft import Draft
from game.store.documents import Origin, Page, SavedGame


def start(draft: Draft, game: Game, origin: Origin) -> None:
    """Put a game that has no moves yet in play."""
    powers = game.board.powers
    saved = SavedGame(
        id=secrets.token_urlsafe(9),
        size=game.rules.size,
        spawn=game.rules.spawn,
        seed=game.position.seed,
        origin=origin,
        started=time.time(),
        powers=powers,
        page=Page(0, powers, 0),
    )
    if draft.row.player and draft.game.moves:
        draft.keep_game(draft.game)
    draft.show(saved)
