"""A player's games as records, to take away."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from game import Record
from game.play import policy, slow_reading
from game.play.draft import Draft
from game.play.history import doubles
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents.game import SavedGame
from game.store.errors import Damaged

log = logging.getLogger(__name__)


class Exported(NamedTuple):
    game: SavedGame
    record: Record | None


def all_games(visit: Visit, encode: Callable[[Exported], bytes]) -> list[bytes]:
    """The newest first. `encode` is sent to the slow-work process, so it must pickle."""
    return [
        one if isinstance(one, bytes) else encode(_visible(one))
        for one in slow_reading.run(visit, _read, encode)
    ]


def _read(draft: Draft, encode: Callable[[Exported], bytes]) -> list[bytes | Exported]:
    """Daily games are left for the worker to encode: what they show depends on the clock."""
    lines = doubles.without_copies(list(filter(policy.listed, draft.all_lines())))
    lines.sort(key=lambda game: (-game.line.started, game.line.fork is None))
    found = (Exported(game, _record(draft, game)) for game in lines)
    return [one if one.game.day else encode(_visible(one)) for one in found]


def _visible(one: Exported) -> Exported:
    return one._replace(record=None) if policy.seed_is_secret(one.game) else one


def _record(draft: Draft, game: SavedGame) -> Record | None:
    try:
        return Past(draft.database, game).record()
    except Damaged as error:
        log.error("%s", error)  # one damaged game must not cost the player the rest
        return None
