"""Beginning a game, or going back to an earlier one."""

import secrets
import time

from game import Game
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.store import games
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
    draft.switch_to(saved)


def restore(draft: Draft) -> None:
    """Swap the game in play for the last one that was put aside."""
    previous = draft.player.previous
    game = previous and games.load_game(draft.database, draft.row.id, previous.id)
    if not game:
        raise NotPossible("There is no previous game to go back to.")
    resume(draft, game)


def resume(draft: Draft, game: SavedGame) -> None:
    draft.switch_to(game)
    if not game.position.over:
        draft.drop_game(game)
