"""Telling that a game from a file is one which the player has already.

Such a game's id is the id in the file, a dot, and a mark of the player who opened it. So a game
keeps its source through any number of downloads, and opening a file twice gives the same ids.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b

from game import Position
from game.play.draft import Draft
from game.play.move_log import MoveLog
from game.store import games
from game.store.documents.game import SavedGame
from game.store.errors import Damaged
from game.store.games import Outline


def source_of(game_id: str) -> str:
    return game_id.partition(".")[0]


def id_for(player_id: str, source: str) -> str:
    return f"{source}.{blake2b(player_id.encode(), digest_size=5).hexdigest()}"


def _is_loose(game: Outline) -> bool:
    """A single record says nothing of where it is from, so only its moves can tell."""
    return game.from_file and not game.moves


def repeated(own: Sequence[Outline], joining: Sequence[Outline]) -> set[str]:
    """Of two players' games, the ids of those from a file that the other has too."""
    theirs = _also_among(joining, own)
    return theirs | _also_among(own, [game for game in joining if game.id not in theirs])


def _also_among(games: Iterable[Outline], others: Sequence[Outline]) -> set[str]:
    by_source = {source_of(other.id): other for other in others}
    alike = {other.likeness for other in others}

    def is_there(game: Outline) -> bool:
        other = by_source.get(source_of(game.id))
        return (
            game.likeness in alike if _is_loose(game) else bool(other and other.moves >= game.moves)
        )

    return {game.id for game in games if game.from_file and is_there(game)}


class Collection:
    """A player's games, indexed so that looking for each of a file's takes the same time."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._by_source: dict[str, str] = {}
        self._unread: dict[str, list[Outline]] = defaultdict(list)  # by likeness
        self._by_moves: dict[tuple[str, str], list[tuple[Outline, SavedGame]]] = defaultdict(list)
        self._copies: dict[str | None, list[str]] = defaultdict(list)  # by their first game
        in_play = draft.player.game
        for outline in games.outlines(draft.database, draft.player.id):
            self._by_source[source_of(outline.id)] = outline.id
            self._copies[outline.family].append(outline.id)
            likeness = (
                in_play.likeness if in_play and in_play.id == outline.id else outline.likeness
            )
            self._unread[likeness].append(outline)

    def id_of(self, source: str) -> str:
        """That which the game from this source has here, or would get."""
        return self._by_source.get(source) or id_for(self._draft.player.id, source)

    def from_source(self, source: str) -> SavedGame | None:
        return self._draft.get(self._by_source[source]) if source in self._by_source else None

    def copies_of(self, first_id: str) -> list[SavedGame]:
        found = self._copies.get(first_id, [])
        return list(filter(None, map(self._draft.get, found)))

    def with_moves(self, game: SavedGame, letters: str) -> SavedGame | None:
        """One with the same moves, if either of the two is a single record."""
        for outline in self._unread.pop(game.likeness, []):
            try:
                if stored := self._draft.get(outline.id):
                    its_letters, _ = MoveLog(self._draft.database, stored).moves(0, stored.moves)
                    self._by_moves[game.likeness, its_letters].append((outline, stored))
            except Damaged:
                continue  # then the file holds the better copy
        equal = self._by_moves[game.likeness, letters]
        return next((one for kept, one in equal if _is_loose(kept) or not game.own_moves), None)

    def passes_through(self, game: SavedGame, position: Position) -> bool:
        """Whether a stored game stands at this position, or has gone on from it."""
        if position.moves > game.moves + game.ahead:
            return False
        try:
            reached = MoveLog(self._draft.database, game).position(position.moves)
        except Damaged:
            return False
        return (reached.board, reached.score) == (position.board, position.score)
