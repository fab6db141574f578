"""Reading a game's earlier moves, without loading more chunks than they lie in."""

from collections.abc import Iterator

from game import Board, Direction, IllegalMove, Position, Record, Step
from game.engine.record import play_out, replay
from game.store import chunks
from game.store.database import Database
from game.store.documents.game import CHUNK, Chunk, Origin, SavedGame
from game.store.errors import Damaged


class MoveLog:
    def __init__(self, database: Database, game: SavedGame) -> None:
        self._database = database
        self._game = game
        self._known = {game.chunk.number: game.chunk}

    def chunk(self, number: int) -> Chunk:
        return self._chunks(range(number, number + 1))[0]

    def _chunks(self, numbers: range) -> list[Chunk]:
        if missing := [number for number in numbers if number not in self._known]:
            stored = chunks.load(self._database, self._game.id, missing[0], missing[-1])
            self._known = stored | self._known
        try:
            return [self._known[number] for number in numbers]
        except KeyError as error:
            raise Damaged(f"chunk {error} of game {self._game.id} is missing") from None

    def moves(self, start: int, stop: int) -> tuple[str, bytes]:
        """The letters from position `start` to position `stop`, and the tiles that they brought."""
        found = self._chunks(range(start // CHUNK, (stop + CHUNK - 1) // CHUNK))
        wanted = slice(start % CHUNK, start % CHUNK + stop - start)
        letters = "".join(chunk.moves for chunk in found)[wanted]
        if len(letters) != stop - start:
            raise Damaged(f"game {self._game.id} lacks moves before move {stop}")
        return letters, b"".join(chunk.tiles.ljust(CHUNK, b"\0") for chunk in found)[wanted]

    def position(self, moves: int) -> Position:
        """The position after so many moves."""
        game, chunk = self._game, self.chunk(moves // CHUNK)
        if len(chunk.powers) != len(game.powers):
            raise Damaged(f"chunk {chunk.number} of game {game.id} has the wrong size")
        first = Position(
            game.rules, game.seed, Board(chunk.powers), chunk.score, chunk.number * CHUNK
        )
        walked = list(self.walk(first, moves))
        return walked[-1][0] if walked else first

    def walk(self, start: Position, stop: int) -> Iterator[tuple[Position, Step]]:
        """Each move from `start` to position `stop`, with the position that it leads to."""
        try:
            yield from replay(start, *self.moves(start.moves, stop))
        except IllegalMove as error:
            raise Damaged(f"game {self._game.id}: {error}") from None

    def played(self, stretch: range) -> Iterator[tuple[Position, Direction]]:
        """Each of these moves, with the position that it was made from."""
        before = self.position(stretch.start)
        for after, step in self.walk(before, stretch.stop):
            yield before, step.direction
            before = after

    def record(self, *, with_seed: bool) -> Record:
        """Of version 1 if the seed is wanted and deals this game, and otherwise of version 2."""
        game, opening = self._game, self.position(0)
        letters, tiles = self.moves(0, game.moves)
        if with_seed and game.seeded:
            given = opening.board if game.origin is Origin.BOARD else None
            return Record(game.rules, game.seed, given, letters)
        try:
            return Record.listing_tiles(opening, letters, tiles)
        except IllegalMove as error:
            raise Damaged(f"game {game.id}: {error}") from None

    def last_steps(self, count: int) -> list[Step]:
        """The moves that led to where the game stands."""
        stop = self._game.moves
        walked = list(self.walk(self.position(stop - count), stop))
        # The chunks are read later than the game was, so they may be another request's.
        if walked and walked[-1][0] != self._game.position:
            raise Damaged(f"the moves of game {self._game.id} do not lead to its board")
        return [step for _, step in walked]

    def next_step(self) -> Step:
        """The move that was last undone."""
        _, step = next(self.walk(self._game.position, self._game.moves + 1))
        return step


def into_chunks(position: Position, letters: str, tiles: bytes) -> tuple[Position, list[Chunk]]:
    """Play a whole game from its opening. The last chunk is the one that the next move goes in."""
    made = []
    for number in range(len(letters) // CHUNK + 1):
        its = slice(number * CHUNK, (number + 1) * CHUNK)
        made.append(Chunk(number, position.board.powers, position.score, letters[its], tiles[its]))
        position = play_out(position, letters[its], tiles[its])
    return position, made
