"""A player's games, and the bound on how many are kept."""

from typing import NamedTuple

from msgspec.structs import replace

from game.play import policy
from game.play.draft import Draft
from game.play.visit import Visit
from game.store import entries, games, removal
from game.store.documents import Progress, SavedGame, Totals

#: Beside those that are never dropped.
MOST_GAMES = 200
MOST_MOVES_KEPT = 1_000_000


class History(NamedTuple):
    games: list[SavedGame]  #: those with a move in them, newest first
    totals: Totals  #: which also count the games that are no longer kept
    most_games: int


def read(visit: Visit) -> History:
    progress = visit.player.progress
    played = listed(visit.draft())
    totals = _with_games(progress.dropped if progress else Totals(), played)
    return History(played, totals, MOST_GAMES * (progress.room if progress else 1))


def listed(draft: Draft) -> list[SavedGame]:
    """The games that a player is shown, newest first."""
    played = {game.id: game for game in draft.own_games() if game.played}

    def only_retraces(game: SavedGame) -> bool:
        original = played.get(game.continues) if game.copy_of_shared else None
        return original is not None and game.ahead > 0 and game.moves + game.ahead == original.moves

    found = [game for game in played.values() if not only_retraces(game)]
    return sorted(found, key=lambda game: (-game.started, game.kept_ending))


def worth_keeping(game: SavedGame) -> bool:
    """A daily game is kept even with no move in it, or a hint could be had for free."""
    return game.played or game.day is not None


def one_game(visit: Visit, game_id: str) -> SavedGame:
    return visit.change(lambda draft: draft.own_game(game_id))


def forget(visit: Visit) -> bool:
    """Delete the player and all that is theirs. Says whether there was one."""
    if visit.player.version:
        removal.remove_player(visit.database, visit.player.id)
    return visit.player.version > 0


def _with_games(totals: Totals, more: list[SavedGame]) -> Totals:
    more = [game for game in more if policy.counts_for_totals(game)]
    return replace(
        totals,
        games=totals.games + len(more),
        won=totals.won + sum(policy.won(game) for game in more),
        moves=totals.moves + sum(game.moves for game in more),
    )


def make_room(draft: Draft, newest: SavedGame) -> None:
    """Drop old games so that one more can be kept. Imported ones have a bound of their own."""
    stored = games.load_all(draft.database, draft.player.id)
    stored = [game for game in stored if game.id != newest.id and not game.imported]
    progress = draft.progress
    safe = pointed_at(progress)
    safe |= {game.id for game in stored if policy.board_open(game.day)}
    safe |= {entry.game_id for entry in entries.of_player(draft.database, draft.player.id)}
    by_score = sorted(stored if newest.imported else [*stored, newest], key=lambda game: game.score)
    safe |= set({(game.kind, policy.counts_for_best(game)): game.id for game in by_score}.values())
    spare = [game for game in stored if game.id not in safe]
    dropped = excess(spare, MOST_GAMES * progress.room, MOST_MOVES_KEPT * progress.room)
    for game in dropped:
        draft.drop_game_and_moves(game)
    if dropped:
        draft.update(dropped=_with_games(progress.dropped, dropped))


def pointed_at(progress: Progress) -> set[str]:
    """The ids of the game in play, and of those that the player can go back to."""
    return {one.id for one in (progress.game, progress.previous, progress.worthier) if one}


def excess(spare: list[SavedGame], most_games: int, most_moves: int) -> list[SavedGame]:
    """The games to drop so that the rest are within bounds: the oldest, and shared ones last."""
    kept = sorted(spare, key=lambda game: (bool(game.token), game.started), reverse=True)
    moves = sum(game.moves + game.ahead for game in kept)
    dropped = []
    while len(kept) > most_games or moves > most_moves:
        dropped.append(game := kept.pop())
        moves -= game.moves + game.ahead
    return dropped
