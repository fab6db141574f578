"""Rows, columns and neighbouring cells."""

from functools import cache
from itertools import pairwise

from game import Board


@cache
def spans(size: int) -> list[slice]:
    """Each row and then each column, as a slice of a board's cells or powers."""
    rows = [slice(first, first + size) for first in range(0, size**2, size)]
    return rows + [slice(first, None, size) for first in range(size)]


@cache
def lines(size: int) -> list[range]:
    """The cells of each row and then each column."""
    return [range(size**2)[span] for span in spans(size)]


@cache
def sides(size: int) -> list[tuple[int, int]]:
    """Every two cells that share a side."""
    return [side for line in lines(size) for side in pairwise(line)]


@cache
def threes(size: int) -> list[range]:
    """Every three cells that follow one another in a line."""
    return [line[first : first + 3] for line in lines(size) for first in range(size - 2)]


@cache
def neighbours(size: int, cell: int) -> list[int]:
    """Those in its column, then those in its row.

    >>> neighbours(3, 4), neighbours(3, 2)
    ([1, 7, 3, 5], [5, 1])
    """
    found = [b if a == cell else a for a, b in sides(size) if cell in (a, b)]
    return sorted(found, key=lambda other: other // size == cell // size)


def cells_of(board: Board, tile: int) -> list[int]:
    return [cell for cell, held in enumerate(board.cells) if held == tile]
