"""A player's games, as they are shown to them."""

import math
from typing import NamedTuple

from game.play.caller import Caller
from game.play.history import improvement
from game.store import games, removal, totals
from game.store.documents.game import SavedGame
from game.store.documents.profile import Totals

_GAMES_A_PAGE = 20


class History(NamedTuple):
    games: list[SavedGame]  #: those of one page, the one played last first
    pages: int
    totals: Totals
    best_ids: list[str]  #: of the games that earned the player's Best at each size and rule
    improvement: list[improvement.Improvement]


def read(caller: Caller, page: int) -> History:
    draft, profile, player_id = caller.draft(), caller.player.profile, caller.player.id
    if not profile:
        return History([], 1, Totals(), [], [])
    kinds = totals.of_player(draft.database, player_id)
    listed = sum(kind.listed for kind in kinds)
    wanted = range((page - 1) * _GAMES_A_PAGE, page * _GAMES_A_PAGE)
    row = games.load(draft.database, player_id, profile.game.id)
    since_row = Totals(moves=max(0, profile.game.own_moves - row.own_moves) if row else 0)
    return History(
        games=draft.up_to_date(games.page(draft.database, player_id, wanted, listed)),
        pages=max(1, math.ceil(listed / _GAMES_A_PAGE)),
        totals=sum((kind.totals for kind in kinds), profile.dropped + since_row),
        best_ids=[best.game_id for best in profile.best.values() if best.game_id],
        improvement=improvement.by_kind(draft, kinds),
    )


def forget(caller: Caller) -> bool:
    """Delete the player and all that is theirs. Says whether there was one."""
    return not caller.player.is_new and removal.remove_player_of(caller.database, caller.session_id)
