"""Showing a game once, when a join has brought it together with a copy from a file.

The copy stays stored, so its id, review and link go on working.
"""

from collections.abc import Hashable, Iterable

from game.store.documents.game import CHUNK, SavedGame


def originals_first(lines: Iterable[SavedGame]) -> list[SavedGame]:
    """Played lines, then imported ones that have a link, then the rest."""
    return sorted(
        lines,
        key=lambda game: (game.imported, not (game.ending and game.ending.token), game.line.key),
    )


def without_copies(lines: list[SavedGame]) -> list[SavedGame]:
    """Without each imported line that repeats a line of another game."""
    original: dict[Hashable, str] = {}
    for game in originals_first(lines):
        original.setdefault(_likeness(game), game.id)
    return [game for game in lines if not game.imported or original[_likeness(game)] == game.id]


def _likeness(game: SavedGame) -> Hashable:
    """The position and the last chunk that led to it, which need no query."""
    chunk = game.line.chunk
    return game.position, chunk.powers, chunk.moves[: game.line.moves % CHUNK]
