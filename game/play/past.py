"""Reading a game's earlier moves, without loading more pages than they lie on."""

from collections.abc import Iterator

from game import Board, IllegalMove, Position, Step
from game.engine.record import play_out, replay
from game.store import games
from game.store.database import Database
from game.store.documents import PAGE, Page, SavedGame
from game.store.errors import Damaged


class Past:
    def __init__(self, database: Database, game: SavedGame) -> None:
        self._database = database
        self._game = game
        self._known = {game.page.number: game.page}

    def page(self, number: int) -> Page:
        return self._pages(range(number, number + 1))[0]

    def _pages(self, numbers: range) -> list[Page]:
        if any(number not in self._known for number in numbers):
            self._known = games.load_pages(self._database, self._game.id, numbers) | self._known
        try:
            return [self._known[number] for number in numbers]
        except KeyError as error:
            raise Damaged(f"page {error} of game {self._game.id} is missing") from None

    def letters(self, start: int, stop: int) -> str:
        """The moves from position `start` to position `stop`."""
        numbers = range(start // PAGE, (stop + PAGE - 1) // PAGE)
        letters = "".join(page.moves for page in self._pages(numbers))
        letters = letters[start % PAGE :][: stop - start]
        if len(letters) != stop - start:
            raise Damaged(f"game {self._game.id} lacks moves before move {stop}")
        return letters

    def position(self, moves: int) -> Position:
        """The position after so many moves."""
        game, page = self._game, self.page(moves // PAGE)
        if len(page.powers) != len(game.powers):
            raise Damaged(f"page {page.number} of game {game.id} has the wrong size")
        first = Position(game.rules, game.seed, Board(page.powers), page.score, page.number * PAGE)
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

    def last_steps(self, count: int) -> list[Step]:
        """The moves that led to where the game stands."""
        stop = self._game.moves
        return [step for _, step in self.walk(self.position(stop - count), stop)]

    def next_step(self) -> Step:
        """The move that was last undone."""
        _, step = next(self.walk(self._game.position, self._game.moves + 1))
        return step
