"""A player's games, as they are shown to them."""

from typing import NamedTuple

from game.play import policy
from game.play.history import retention
from game.play.visit import Visit
from game.store import removal
from game.store.documents.game import SavedGame
from game.store.documents.profile import Totals


class History(NamedTuple):
    lines: list[SavedGame]  #: newest first
    totals: Totals  #: which also count the games that are no longer kept
    most_games: int


def read(visit: Visit) -> History:
    profile, games = visit.player.profile, visit.draft().all_games()
    lines = [line for game in games for line in game.each_line() if policy.listed(line)]
    lines.sort(key=lambda game: (-game.line.started, game.line.fork is None))
    totals = retention.totals(games) + (profile.dropped if profile else Totals())
    return History(lines, totals, retention.MOST_GAMES * (profile.quota if profile else 1))


def one_game(visit: Visit, line_id: str) -> SavedGame:
    return visit.change(lambda draft: draft.find(line_id))


def forget(visit: Visit) -> bool:
    """Delete the player and all that is theirs. Says whether there was one."""
    if not visit.player.is_new:
        removal.remove_player(visit.database, visit.player.id)
    return not visit.player.is_new
