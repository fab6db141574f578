"""The board. Cells are numbered row by row from 0."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from game.engine.errors import Malformed
from game.engine.rules import SIZES
from game.engine.slide import Direction, Pairs, slide_powers

#: What a cell of a given board may hold. Play can go beyond the last.
GIVEN_VALUES = (0, *(2**power for power in range(1, 21)))


class Slide(NamedTuple):
    """What a direction does to a board, before the new tile appears."""

    board: "Board"
    slides: Pairs  #: (from, to) for each tile that changes cell
    merges: Pairs  #: (cell, value) for each tile made by a merge
    gained: int


class Board(NamedTuple):
    """The tiles on a square grid.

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
    def stuck(self) -> bool:
        """Whether no direction changes the board."""
        # On a full board a merge to the left is also one to the right, and likewise up and down.
        return 0 not in self.powers and not (self.slide(Direction.LEFT) or self.slide(Direction.UP))

    def slide(self, direction: Direction) -> Slide | None:
        """Slide and merge every tile. None if that changes nothing."""
        moved = slide_powers(self.powers, direction)
        return moved and Slide(Board(moved[0]), *moved[1:])
