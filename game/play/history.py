"""A player's games, and the bound on how many are kept."""

from typing import NamedTuple

from msgspec.structs import replace

from game.play import policy
from game.play.draft import Draft
from game.play.visit import Visit
from game.store import entries, games, removal
from game.store.documents import SavedGame, Totals

#: Beside those that are never dropped.
MOST_GAMES = 200
MOST_MOVES_KEPT = 1_000_000


class History(NamedTuple):
    games: list[SavedGame]  #: those with a move in them, newest first
    totals: Totals  #: which also count the games that are no longer kept


def read(visit: Visit) -> History:
    played = [game for game in visit.draft().own_games() if game.played]
    played.sort(key=lambda game: -game.started)
    progress = visit.player.progress
    return History(played, _with_games(progress.dropped if progress else Totals(), played))


def one_game(visit: Visit, game_id: str) -> SavedGame:
    return visit.change(lambda draft: draft.own_game(game_id))


def forget(visit: Visit) -> bool:
    """Delete the player and all that is theirs. Says whether there was one."""
    if visit.player.version:
        removal.remove_player(visit.database, visit.player.id)
    return visit.player.version > 0


def _with_games(totals: Totals, more: list[SavedGame]) -> Totals:
    return replace(
        totals,
        games=totals.games + len(more),
        won=totals.won + sum(game.position.won for game in more),
        moves=totals.moves + sum(game.moves for game in more),
    )


def make_room(draft: Draft, newest: SavedGame) -> None:
    """Drop old games so that one more can be kept. Shared ones go last, and some never."""
    stored = [
        game for game in games.load_all(draft.database, draft.player.id) if game.id != newest.id
    ]
    progress = draft.progress
    pointed_at = progress.game, progress.previous, progress.worthier, progress.daily
    safe = {one.id for one in pointed_at if one}
    safe |= entries.listed_games(draft.database, draft.player.id)
    by_score = sorted([*stored, newest], key=lambda game: game.score)
    safe |= set({(game.kind, policy.counts_for_best(game)): game.id for game in by_score}.values())
    spare = [game for game in stored if game.id not in safe]
    spare.sort(key=lambda game: (bool(game.token), game.started), reverse=True)
    moves = sum(game.moves + game.ahead for game in spare)
    dropped = []
    while len(spare) > MOST_GAMES or moves > MOST_MOVES_KEPT:
        dropped.append(game := spare.pop())
        moves -= game.moves + game.ahead
        draft.drop_game(game)
        draft.drop_chunks_after(game, -1)
    if dropped:
        draft.update(
            dropped=_with_games(progress.dropped, [game for game in dropped if game.played])
        )
