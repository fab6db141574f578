"""Telling that a game from a file is one which the player has already.

Such a game's id is its source, which is the id that it was first played under, a dot, and a mark.
So it keeps its source through any number of downloads, and opening a file twice gives the same ids.
A single record says nothing of where it is from, so only its moves can tell.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from game.play.draft import Draft
from game.play.history.replaying import Replayed
from game.play.move_log import MoveLog
from game.store import games
from game.store.documents.game import SavedGame, Unranked
from game.store.errors import Damaged
from game.store.games import Outline

#: Of stored games with one source, or with the same moves. Play gives one, and joins a few more.
_MOST_COMPARED = 8


def _source(game_id: str) -> str:
    return game_id.partition(".")[0]


def _is_single_record(game: Outline) -> bool:
    return game.from_file and not game.moves


def repeated(own: Sequence[Outline], joining: Sequence[Outline]) -> set[str]:
    """Of two players' games, the ids of those from a file that the other has too."""
    theirs = _also_among(joining, own)
    return theirs | _also_among(own, [game for game in joining if game.id not in theirs])


def _also_among(games: Sequence[Outline], others: Sequence[Outline]) -> set[str]:
    """A family goes whole or not at all, since its first game counts for its copies."""
    fewest_first = sorted(others, key=lambda other: other.moves)
    most_moves = {_source(other.id): other.moves for other in fewest_first}
    alike = {other.likeness for other in others}

    def is_there(game: Outline) -> bool:
        if _is_single_record(game):
            return game.likeness in alike
        return game.from_file and most_moves.get(_source(game.id), 0) >= game.moves

    staying = {game.family or game.id for game in games if not is_there(game)}
    return {game.id for game in games if (game.family or game.id) not in staying}


class Placed(NamedTuple):
    game: SavedGame  #: the player's own if they have it, or else the file's with its ids here
    is_new: bool
    replaces: Sequence[str] = ()  #: the ids of single records of it


class Collection:
    """A player's games, indexed so that looking for each of a file's takes the same time."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._outlines = {one.id: one for one in games.outlines(draft.database, draft.player.id)}
        self._by_source: dict[str, list[str]] = defaultdict(list)
        self._copies: dict[str | None, list[str]] = defaultdict(list)  # by their first game
        self._unread: dict[str, list[str]] = defaultdict(list)  # by likeness
        self._by_moves: dict[Hashable, list[SavedGame]] = defaultdict(list)
        in_play = draft.player.game
        for one in self._outlines.values():
            self._by_source[_source(one.id)].append(one.id)
            self._copies[one.family].append(one.id)
            is_in_play = in_play and in_play.id == one.id
            self._unread[(draft.game if is_in_play else one).likeness].append(one.id)

    def place(self, replayed: Replayed) -> Placed:
        game = replayed.game
        parent, family = (one and self._id_here(one) for one in (game.parent, game.family))
        versions = list(filter(None, map(self._draft.get, self._versions(game.id))))
        if known := next((one for one in versions if self._includes(one, game)), None):
            return Placed(known, False)
        if versions:  # it has gone on elsewhere, or another way; the stored game stays as it is
            stored = versions[0]
            parent, family = stored.id, stored.family or stored.id
            own_moves = max(1, game.own_moves - stored.own_moves) if game.own_moves else 0
            game = replace(game, id=replayed.digest, own_moves=own_moves)
            if known := self._draft.get(self._id_here(game.id)):
                return Placed(known, False)
        equal = self._with_moves_of(replayed)
        if equal and (versions or not game.own_moves):
            return Placed(equal[0], False)
        game = replace(game, id=self._id_here(game.id), parent=parent, family=family)
        singles = [one.id for one in equal if _is_single_record(self._outlines[one.id])]
        return Placed(game, True, singles)

    def copies_of(self, first_id: str) -> list[SavedGame]:
        return list(filter(None, map(self._draft.get, self._copies.get(first_id, []))))

    def _new_id(self, id_in_file: str) -> str:
        mark = blake2b(f"{self._draft.player.id} {id_in_file}".encode(), digest_size=5)
        return f"{_source(id_in_file)}.{mark.hexdigest()}"

    def _versions(self, id_in_file: str) -> list[str]:
        """The ids of the stored games with its source. The closest relative comes first."""
        closest = [one for one in (id_in_file, self._new_id(id_in_file)) if one in self._outlines]
        others = self._by_source.get(_source(id_in_file), [])[:_MOST_COMPARED]
        return list(dict.fromkeys(closest + others))

    def _id_here(self, id_in_file: str) -> str:
        """That which a file's game has here, or would get."""
        return next(iter(self._versions(id_in_file)), None) or self._new_id(id_in_file)

    def _includes(self, stored: SavedGame, game: SavedGame) -> bool:
        """Whether the stored game is this one, as it was then or as it has become since."""
        if replace(game.earned, played=0) | stored.earned != stored.earned:
            return False
        if Unranked.UNDO in stored.marks and stored.own_moves >= game.own_moves:
            return True  # the file's last moves may have been taken back
        if game.moves > stored.moves + stored.ahead:
            return False
        try:
            reached = MoveLog(self._draft.database, stored).position(game.moves)
        except Damaged:
            return False  # then the file holds the better copy
        return (reached.board.powers, reached.score) == (game.powers, game.score)

    def _with_moves_of(self, replayed: Replayed) -> list[SavedGame]:
        """Each stored game is read once at most, however many end alike."""
        game = replayed.game
        for game_id in self._unread.pop(game.likeness, []):
            with suppress(Damaged):
                if stored := self._draft.get(game_id):
                    log = MoveLog(self._draft.database, stored)
                    letters, _ = log.moves(0, stored.moves)
                    equal = self._by_moves[game.likeness, log.chunk(0).powers, letters]
                    if len(equal) < _MOST_COMPARED:
                        equal.append(stored)
        opening = (replayed.full_chunks or [game.chunk])[0].powers
        return self._by_moves[game.likeness, opening, replayed.letters]
