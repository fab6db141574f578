"""Removing players who have long been away. Only the host's command does this."""

import time
from typing import NamedTuple

from game.store import census, removal
from game.store.database import Database
from game.store.players import DAY, Player

#: For visitors who were dealt a game and did nothing with it.
_VISITOR_DAYS = 7
#: To a transaction, so that others can write in between.
_BATCH = 20


class Absent(NamedTuple):
    players: list[Player]  #: who have played, imported or learned something
    visitors: list[Player]
    of: int  #: how many of both there are in all


def find(database: Database, player_days: int) -> Absent:
    players: list[Player] = []
    visitors: list[Player] = []
    today, total = int(time.time()) // DAY, 0
    for counted in census.all_players(database):
        player = counted.player
        found, days = (players, player_days) if counted.has_progress else (visitors, _VISITOR_DAYS)
        if today - player.seen // DAY > days:
            found.append(player._replace(profile=None))  # there may be millions
        total += 1
    return Absent(players, visitors, total)


def remove(database: Database, absent: list[Player]) -> int:
    """Gives how many went. Whoever has come back meanwhile stays."""
    batches = (absent[first : first + _BATCH] for first in range(0, len(absent), _BATCH))
    removed = sum(removal.remove_unchanged(database, batch) for batch in batches)
    database.erase_deleted()
    return removed
