"""Reading a line's earlier moves, without loading more chunks than they lie in."""

from collections.abc import Iterator
from itertools import groupby

from game import Board, IllegalMove, Position, Record, Step
from game.engine.record import play_out, replay
from game.store import games
from game.store.database import Database
from game.store.documents.game import CHUNK, Chunk, Opening, SavedGame
from game.store.errors import Damaged


class Past:
    def __init__(self, database: Database, game: SavedGame) -> None:
        self._database = database
        self._game = game
        self._known = {game.line.chunk.number: game.line.chunk}

    def chunk(self, number: int) -> Chunk:
        return self._chunks(range(number, number + 1))[0]

    def _chunks(self, numbers: range) -> list[Chunk]:
        missing = [number for number in numbers if number not in self._known]
        for line, run in groupby(missing, key=self._game.holder):
            wanted = list(run)
            found = games.load_chunks(self._database, line.key, wanted)
            found[line.chunk.number] = line.chunk
            self._known |= {number: found[number] for number in wanted if number in found}
        try:
            return [self._known[number] for number in numbers]
        except KeyError as error:
            raise Damaged(f"chunk {error} of game {self._game.id} is missing") from None

    def letters(self, start: int, stop: int) -> str:
        """The moves from position `start` to position `stop`."""
        numbers = range(start // CHUNK, (stop + CHUNK - 1) // CHUNK)
        letters = "".join(chunk.moves for chunk in self._chunks(numbers))
        letters = letters[start % CHUNK :][: stop - start]
        if len(letters) != stop - start:
            raise Damaged(f"game {self._game.id} lacks moves before move {stop}")
        return letters

    def position(self, moves: int) -> Position:
        """The position after so many moves."""
        game, chunk = self._game, self.chunk(moves // CHUNK)
        if len(chunk.powers) != len(game.line.powers):
            raise Damaged(f"chunk {chunk.number} of game {game.id} has the wrong size")
        first = Position(
            game.rules, game.seed, Board(chunk.powers), chunk.score, chunk.number * CHUNK
        )
        try:
            return play_out(first, self.letters(first.moves, moves))
        except IllegalMove as error:
            raise Damaged(f"game {game.id}: {error}") from None

    def walk(self, start: Position, stop: int) -> Iterator[tuple[Position, Step]]:
        """Each move from `start` to position `stop`, with the position that it leads to."""
        try:
            yield from replay(start, self.letters(start.moves, stop))
        except IllegalMove as error:
            raise Damaged(f"game {self._game.id}: {error}") from None

    def given_board(self) -> Board | None:
        """The starting board, unless the seed dealt it."""
        return None if self._game.began_from is Opening.SEED else Board(self.chunk(0).powers)

    def record(self) -> Record:
        game = self._game
        moves = self.letters(0, game.line.moves)
        return Record(game.rules, game.seed, self.given_board(), moves, game.method)

    def last_steps(self, count: int) -> list[Step]:
        """The moves that led to where the game stands."""
        stop = self._game.line.moves
        walked = list(self.walk(self.position(stop - count), stop))
        # The chunks are read later than the game was, so they may be another request's.
        if walked and walked[-1][0] != self._game.position:
            raise Damaged(f"the moves of game {self._game.id} do not lead to its board")
        return [step for _, step in walked]

    def next_step(self) -> Step:
        """The move that was last undone."""
        _, step = next(self.walk(self._game.position, self._game.line.moves + 1))
        return step
