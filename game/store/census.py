"""Reading through every player, for the host's commands."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import func, select

from game.store.database import Database
from game.store.documents import decode_rows
from game.store.documents.profile import Profile
from game.store.players import Player
from game.store.tables import players, totals

#: Few enough that no statement runs into its deadline, or holds up a checkpoint.
_BATCH = 1000


class Counted(NamedTuple):
    player: Player  #: with no profile, if their row is damaged
    listed: int
    games: int

    @property
    def has_progress(self) -> bool:
        """Whether they have played, imported or learned anything, or may have."""
        profile = self.player.profile
        return bool(self.listed or not profile or profile.lessons or profile.best)


def all_players(database: Database) -> Iterator[Counted]:
    theirs = totals.c.player_id == players.c.id
    sums = [select(func.sum(one)).where(theirs) for one in (totals.c.listed, totals.c.games)]
    query = select(players, *(one.scalar_subquery() for one in sums)).order_by(players.c.id)
    last = ""
    while rows := database.read(query.where(players.c.id > last).limit(_BATCH)):
        for last, version, seen, data, listed, games in rows:
            profile = decode_rows([(last, data)] if data else [], Profile)
            yield Counted(Player(last, version, seen, *profile), int(listed or 0), int(games or 0))
