"""A player's download: every game as a record, and all else that they have earned."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from game import Record
from game.play import policy, streaks
from game.play.draft import Draft
from game.play.move_log import MoveLog
from game.reading import download
from game.store import games
from game.store.documents.game import SavedGame
from game.store.errors import Damaged

log = logging.getLogger(__name__)

_GAMES_A_QUERY = 200


class Exported(NamedTuple):
    game: SavedGame
    record: Record | None  #: None if its moves are damaged


def player(draft: Draft) -> download.Player:
    profile = draft.player.profile
    if not profile:
        return download.Player()
    dropped = profile.dropped
    return download.Player(
        best={kind: download.Best(one.score, one.tile) for kind, one in profile.best.items()},
        streak=[download.Run(run.last, run.days) for run in streaks.runs(profile.streak)],
        lessons=profile.lessons,
        dropped=download.Totals(dropped.games, dropped.won, dropped.own_won, dropped.moves),
    )


def all_games(draft: Draft) -> Iterator[Exported]:
    """The one played last comes first. Only a few are in memory at a time."""
    ids = games.listed_ids(draft.database, draft.player.id)
    for first in range(0, len(ids), _GAMES_A_QUERY):
        some = games.load_many(draft.database, draft.player.id, ids[first : first + _GAMES_A_QUERY])
        for game in draft.up_to_date(some):
            yield Exported(game, _record(draft, game))


def _record(draft: Draft, game: SavedGame) -> Record | None:
    try:
        return MoveLog(draft.database, game).record(with_seed=not policy.seed_is_secret(game))
    except Damaged as error:
        log.error("%s", error)  # one damaged game must not cost the player the rest
        return None
