"""How much a site is used."""

from typing import NamedTuple

from game.play import calendar
from game.store import census
from game.store.database import Database


class Census(NamedTuple):
    players: int  #: who have played, imported or learned something
    visitors: int  #: who were dealt a game, and have not
    played_today: int
    games: int  #: as players' totals count them


def take(database: Database) -> Census:
    today = calendar.today()
    players = visitors = played_today = games = 0
    for counted in census.all_players(database):
        profile = counted.player.profile
        players += counted.has_progress
        visitors += not counted.has_progress
        played_today += bool(profile and profile.last_move == today)
        games += counted.games + (profile.dropped.games if profile else 0)
    return Census(players, visitors, played_today, games)
