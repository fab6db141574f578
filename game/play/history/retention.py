"""The bounds on how many games are kept. A game goes whole, with all its lines."""

from collections.abc import Iterable
from typing import NamedTuple

from game.play import policy
from game.play.draft import Draft
from game.store.documents.game import CHUNK, Fact, SavedGame
from game.store.documents.profile import Totals
from game.store.leaderboard import entries

#: Of the games that a player played, beside those that are never dropped.
MOST_GAMES = 200
#: Imported games never push those out.
MOST_IMPORTED = 1000
#: In each of the two kinds.
MOST_MOVES = 1_000_000


class _Size(NamedTuple):
    lines: int
    moves: int


def worth_keeping(game: SavedGame) -> bool:
    """A daily game is kept even with no move in it, or a hint could be had for free."""
    return game.played or game.day is not None


def make_room(draft: Draft, newest: SavedGame) -> None:
    """Drop old games so that one more can be kept."""
    games = [game for game in draft.all_games() if game.id != newest.id]
    own = [game for game in games if not game.imported]
    listed = entries.of_player(draft.database, draft.player.id)
    lines = [line for game in (*own, newest) if not game.imported for line in game.each_line()]
    lines.sort(key=lambda game: game.line.score)
    best = {(game.kind, policy.counts_for_best(game)): game.line.key for game in lines}
    safe = {*best.values(), *(entry.ending for entry in listed if not entry.link)}
    spare = [
        game
        for game in own
        if not policy.daily_open(game.day) and safe.isdisjoint(line.key for line in game.lines)
    ]
    _drop_excess(draft, spare, MOST_GAMES)
    _drop_excess(draft, [game for game in games if game.imported], MOST_IMPORTED)


def beyond_bounds(draft: Draft, in_file: Iterable[SavedGame]) -> set[str]:
    """The ids of a file's oldest games, if it holds more than a player may keep."""
    imported = {game.id: game for game in in_file if game.imported}
    newest_first = sorted(imported.values(), key=lambda game: -game.root.line.started)
    lines, moves = MOST_IMPORTED * draft.profile.quota, MOST_MOVES * draft.profile.quota
    for place, game in enumerate(newest_first):
        size = _size([game])
        lines, moves = lines - size.lines, moves - size.moves
        if place and min(lines, moves) < 0:
            return {game.id for game in newest_first[place:]}
    return set()


def make_room_for_file(draft: Draft, in_file: list[SavedGame]) -> int:
    """Drop the oldest of the earlier imports. Gives how many."""
    taken = {game.id: game for game in in_file if game.imported}
    spare = [game for game in draft.all_games() if game.imported and game.id not in taken]
    return _drop_excess(draft, spare, MOST_IMPORTED, beside=taken.values())


def share_of_bounds(games: list[SavedGame]) -> float:
    """How many times over these games fill one player's bounds."""
    own = _size(game for game in games if not game.imported)
    imported = _size(game for game in games if game.imported)
    most_moves = max(own.moves, imported.moves)
    return max(own.lines / MOST_GAMES, imported.lines / MOST_IMPORTED, most_moves / MOST_MOVES)


def totals(games: Iterable[SavedGame]) -> Totals:
    counted = [line for game in games if (line := policy.counted_line(game))]
    won = [game for game in counted if policy.won(game)]
    return Totals(
        games=len(counted),
        won=len(won),
        moves=sum(game.line.moves for game in counted),
        aided_wins=sum(not any(map(policy.won_unaided, game.each_line())) for game in won),
    )


def _size(games: Iterable[SavedGame]) -> _Size:
    lines = [line for game in games for line in game.each_line()]
    return _Size(len(lines), sum(map(_own_moves, lines)))


def _own_moves(game: SavedGame) -> int:
    shared = game.line.fork.chunk * CHUNK if game.line.fork else 0
    return max(0, game.line.moves + game.ahead - shared)


def _drop_excess(
    draft: Draft, spare: list[SavedGame], most_lines: int, beside: Iterable[SavedGame] = ()
) -> int:
    """The oldest go first and shared ones last, but none that the player can go back to."""
    profile = draft.profile
    offered = [one.id for one in (profile.game, profile.previous, profile.best_abandoned) if one]
    kept = [game for game in spare if not any(map(game.resolve, offered))]
    kept.sort(key=lambda game: (Fact.SHARED in game.facts, game.root.line.started), reverse=True)
    lines, moves = _size([*kept, *beside])
    dropped = []
    while kept and (lines > most_lines * profile.quota or moves > MOST_MOVES * profile.quota):
        dropped.append(game := kept.pop())
        draft.drop(game)
        freed = _size([game])
        lines, moves = lines - freed.lines, moves - freed.moves
    profile.dropped += totals(dropped)
    return len(dropped)
