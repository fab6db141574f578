"""A player's games, and the bound on how many are kept."""

from msgspec.structs import replace

from game.play.draft import Draft
from game.store import entries, games
from game.store.documents import SavedGame, Totals

#: Beside those that are never dropped.
MOST_GAMES = 200
MOST_MOVES_KEPT = 1_000_000


def all_games(draft: Draft) -> list[SavedGame]:
    """Those with a move in them, newest first."""
    return sorted(
        (game for game in draft.own_games() if game.played), key=lambda game: -game.started
    )


def with_games(totals: Totals, more: list[SavedGame]) -> Totals:
    return replace(
        totals,
        games=totals.games + len(more),
        won=totals.won + sum(game.position.won for game in more),
        moves=totals.moves + sum(game.moves for game in more),
    )


def make_room(draft: Draft, newest: SavedGame) -> None:
    """Drop old games so that one more can be kept. Shared ones go last, and some never."""
    stored = [game for game in games.load_all(draft.database, draft.row.id) if game.id != newest.id]
    player = draft.player
    safe = {player.game.id, *(one.id for one in (player.previous, player.daily) if one)}
    safe |= entries.listed_games(draft.database, draft.row.id)
    by_score = sorted([*stored, newest], key=lambda game: game.score)
    safe |= set({(game.kind, game.counts_for_best): game.id for game in by_score}.values())
    spare = [game for game in stored if game.id not in safe]
    spare.sort(key=lambda game: (bool(game.token), game.started), reverse=True)
    moves = sum(game.moves + game.ahead for game in spare)
    dropped = []
    while len(spare) > MOST_GAMES or moves > MOST_MOVES_KEPT:
        dropped.append(game := spare.pop())
        moves -= game.moves + game.ahead
        draft.drop_game(game)
        draft.drop_pages_after(game, -1)
    if dropped:
        draft.update(dropped=with_games(player.dropped, [game for game in dropped if game.played]))
