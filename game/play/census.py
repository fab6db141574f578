"""How much a site is used."""

from typing import NamedTuple

from game.play import calendar, policy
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
    for progress in census.all_progress(database):
        players += progress.played
        visitors += not progress.played
        played_today += progress.last_move == today
        # The game in play is among the kept games only once it is over.
        unfinished = policy.counts_for_totals(progress.game) and not progress.game.finished
        games += progress.dropped.games + unfinished
    games += sum(policy.counts_for_totals(game) for game in census.all_games(database))
    return Census(players, visitors, played_today, games)
