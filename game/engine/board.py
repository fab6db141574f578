"""The board. Cells are numbered row by row from 0."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from game.engine.errors import Malformed
from game.engine.rules import FOURS_IN_TEN, SIZES, Spawn, spawn_rule
from game.engine.slide import Direction, Pairs, open_directions, slide_powers

#: What a cell of a given board may hold. Play can go beyond the last.
GIVEN_VALUES = (0, *(2**power for power in range(1, 21)))

#: Makes a named tuple from its fields in half the time of calling the class.
build = tuple.__new__

# Reading these from the enum each time would be several times slower.
_DIRECTIONS = tuple(Direction)
_LEFT, _UP = Direction.LEFT, Direction.UP


class Slide(NamedTuple):
    """What a direction does to a board, before the new tile appears."""

    board: "Board"
    slides: Pairs  #: (from, to) for each tile that changes cell
    merges: Pairs  #: (cell, value) for each tile made by a merge
    gained: int


class NewTile(NamedTuple):
    """One of the tiles that may appear after a slide."""

    board: "Board"  #: with the tile on it
    chance: float
    cell: int
    value: int


class Board(NamedTuple):
    """The tiles on a square grid: all that a player can see. It knows nothing of coming tiles.

    >>> Board.from_rows([[0, 2, 2], [0, 0, 0], [0, 4, 0]]).slide(Direction.LEFT).board.rows
    [[4, 0, 0], [0, 0, 0], [4, 0, 0]]
    """

    powers: bytes  #: for each cell, n where it holds 2**n, and 0 where it is empty

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]]) -> "Board":
        """Check a board that comes from outside."""
        if not isinstance(rows, Sequence) or len(rows) not in SIZES:
            raise Malformed("board must be a list of 3 to 8 rows")
        for number, row in enumerate(rows, 1):
            if not isinstance(row, Sequence) or len(row) != len(rows):
                raise Malformed(f"board must be square: row {number} needs {len(rows)} cells")
            for value in row:
                if type(value) is not int or value not in GIVEN_VALUES:
                    raise Malformed(
                        f"board cells must be 0 or a power of two from 2 to {GIVEN_VALUES[-1]}: "
                        f"row {number} holds {value!r}"
                    )
        if not any(map(any, rows)):
            raise Malformed("board must hold at least one tile")
        return cls(bytes(GIVEN_VALUES.index(value) for row in rows for value in row))

    @property
    def size(self) -> int:
        return isqrt(len(self.powers))

    @property
    def cells(self) -> list[int]:
        """The value in each cell, 0 where it is empty."""
        return [power and 1 << power for power in self.powers]

    @property
    def rows(self) -> list[list[int]]:
        cells, size = self.cells, self.size
        return [cells[first : first + size] for first in range(0, len(cells), size)]

    @property
    def top_tile(self) -> int:
        return 1 << max(self.powers)

    @property
    def directions(self) -> list[Direction]:
        """The directions that change the board, in the order left, right, up, down."""
        return open_directions(self.powers)

    @property
    def stuck(self) -> bool:
        """Whether no direction changes the board."""
        powers = self.powers
        # On a full board a merge to the left is also one to the right, and likewise up and down.
        return 0 not in powers and not (slide_powers(powers, _LEFT) or slide_powers(powers, _UP))

    def slide(self, direction: Direction) -> Slide | None:
        """Slide and merge every tile. None if that changes nothing."""
        moved = slide_powers(self.powers, direction)
        if moved is None:
            return None
        powers, slides, merges, gained = moved
        return build(Slide, (build(Board, (powers,)), slides, merges, gained))

    def options(self) -> dict[Direction, Slide]:
        """What each direction that changes the board would do. Empty if the board is stuck."""
        return {way: slide for way in _DIRECTIONS if (slide := self.slide(way))}

    def new_tiles(self, spawn: Spawn | str = Spawn.EVEN) -> list[NewTile]:
        """Every tile that may appear on this board. The chances add up to 1, unless it is full.

        >>> board = Board.from_rows([[2, 4, 8], [4, 8, 16], [8, 16, 0]])
        >>> [(tile.cell, tile.value, tile.chance) for tile in board.new_tiles("classic")]
        [(8, 2, 0.9), (8, 4, 0.1)]
        """
        powers, fours = self.powers, FOURS_IN_TEN[spawn_rule(spawn)]
        empty = [cell for cell, power in enumerate(powers) if not power]
        return [
            NewTile(
                Board(powers[:cell] + power + powers[cell + 1 :]),
                in_ten / (10 * len(empty)),
                cell,
                value,
            )
            for cell in empty
            for value, power, in_ten in ((2, b"\1", 10 - fours), (4, b"\2", fours))
        ]

    def __str__(self) -> str:
        """The rows in aligned columns, with a dot for an empty cell."""
        width = len(str(self.top_tile))
        return "\n".join(" ".join(f"{value or '.':>{width}}" for value in row) for row in self.rows)
