"""How much a site is used."""

from typing import NamedTuple

from game.play import calendar
from game.play.history import retention
from game.store import census
from game.store.database import Database


class Census(NamedTuple):
    players: int  #: who have made a move
    visitors: int  #: who were dealt a game, and have not
    played_today: int
    games: int  #: as players' totals count them


def take(database: Database) -> Census:
    today = calendar.today()
    players = visitors = played_today = games = 0
    for profile in filter(None, (one.player.profile for one in census.all_players(database))):
        players += profile.played
        visitors += not profile.played
        played_today += profile.last_move == today
        games += profile.dropped.games
        if not profile.game.root.ending:  # otherwise it is among the kept games
            games += retention.totals([profile.game]).games
    games += sum(retention.totals([game]).games for game in census.all_games(database))
    return Census(players, visitors, played_today, games)
