"""A player's games as records, to take away."""

import logging
from typing import NamedTuple

from game import Record
from game.play import policy
from game.play.draft import Draft
from game.play.history import listing
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents.game import SavedGame
from game.store.errors import Damaged

log = logging.getLogger(__name__)


class Exported(NamedTuple):
    game: SavedGame
    record: Record | None


def all_games(visit: Visit) -> list[Exported]:
    draft = visit.draft()
    return [Exported(game, _record(draft, game)) for game in listing.read(visit).lines]


def _record(draft: Draft, game: SavedGame) -> Record | None:
    if policy.seed_is_secret(game):
        return None
    try:
        return Past(draft.database, game).record()
    except Damaged as error:
        log.error("%s", error)  # one damaged game must not cost the player the rest
        return None
