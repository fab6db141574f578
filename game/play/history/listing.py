"""A player's games, as they are shown to them."""

from typing import NamedTuple

from game.play import policy
from game.play.history import doubles, retention
from game.play.visit import Visit
from game.store import removal
from game.store.documents.game import SavedGame
from game.store.documents.profile import Totals


class History(NamedTuple):
    lines: list[SavedGame]  #: newest first
    totals: Totals  #: which also count the games that are no longer kept
    most_games: int
    best: list[SavedGame]  #: the lines whose score is the player's Best at their size and rule
    best_tile: dict[str, int]  #: by kind of game


def read(visit: Visit) -> History:
    profile, games = visit.player.profile, visit.draft().all_games()
    if not profile:
        return History([], Totals(), retention.MOST_GAMES, [], {})
    lines = [line for game in games for line in game.each_line() if policy.listed(line)]
    lines = doubles.without_copies(lines)
    lines.sort(key=lambda game: (-game.line.started, game.line.fork is None))
    totals = retention.totals(games) + profile.dropped
    best = [
        game
        for game in lines
        if policy.counts_for_best(game) and game.line.score == profile.best.get(game.kind)
    ]
    return History(lines, totals, retention.MOST_GAMES * profile.quota, best, profile.best_tile)


def one_game(visit: Visit, line_id: str) -> SavedGame:
    return visit.change(lambda draft: draft.find(line_id))


def forget(visit: Visit) -> bool:
    """Delete the player and all that is theirs. Says whether there was one."""
    return not visit.player.is_new and removal.remove_player_of(visit.database, visit.session_id)
