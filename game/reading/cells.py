"""From rows of cells, each still as it was written, to a board."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from game.engine.board import GIVEN_VALUES, Board
from game.engine.rules import SIZES
from game.reading.errors import Cause, Unreadable

Rows = list[list[str]]

_EMPTY = re.compile(r"[-._]*")
#: Spreadsheets and NumPy may write 2 as "2.0", "2,00" or "2.".
_NUMBER = re.compile(r"(\d{1,7})(?:[.,]0{0,2})?")
_LONGEST_QUOTE = 20
#: A full 3x3 grid with blanks around it is as likely to be a 4x4 board that has lost a row.
_SMALLEST_FULL_GRID = 4


def value_of(cell: str) -> int | None:
    """0 for an empty cell, and None for what no cell can hold."""
    if _EMPTY.fullmatch(cell):
        return 0
    number = _NUMBER.fullmatch(cell)
    return int(number[1]) if number and int(number[1]) in GIVEN_VALUES else None


def marks_empty_cells(rows: Rows) -> bool:
    """Whether the writer uses a sign, such as 0 or a dot, for an empty cell."""
    return any(cell and value_of(cell) == 0 for row in rows for cell in row)


def bad_cell(cell: str, row: int | None) -> Unreadable:
    short = cell if len(cell) <= _LONGEST_QUOTE else cell[: _LONGEST_QUOTE - 1] + "…"
    short = "".join(sign if sign.isprintable() else "?" for sign in short)
    message = (
        f"{f'Row {row}' if row else 'The board'} holds {short!r}. A cell must be 0, a dot, "
        f"or a power of two from 2 to {GIVEN_VALUES[-1]}."
    )
    return Unreadable(Cause.BAD_CELL, message, row, short)


def board_of(rows: Sequence[Sequence[object]]) -> Board:
    """Raises Unreadable for the first fault."""
    if not any(rows):
        raise Unreadable(Cause.EMPTY, "There is no board here. Write its tiles row by row.")
    values = [[_value(str(cell), number) for cell in row] for number, row in enumerate(rows, 1)]
    _check_square([len(row) for row in rows])
    if not any(map(any, values)):
        raise Unreadable(Cause.EMPTY, "The board must hold at least one tile.")
    return Board.from_rows(values)


def _value(cell: str, row: int) -> int:
    value = value_of(cell)
    if value is None:
        raise bad_cell(cell, row)
    return value


def _check_square(lengths: list[int]) -> None:
    height = len(lengths)
    width = height if height in lengths else Counter(lengths).most_common(1)[0][0]
    for number, length in enumerate(lengths, 1):
        if length != width and height in SIZES:
            message = f"Row {number} needs {width} cells, and has {length}."
            raise Unreadable(Cause.ROW_LENGTH, message, number)
    if height not in SIZES or width != height:
        message = (
            f"A board is square, from 3x3 to 8x8. This is {height} high and {max(lengths)} wide."
        )
        raise Unreadable(Cause.SIZE, message)


def without_padding(rows: Rows) -> Rows:
    """Drop the blank rows and columns that spreadsheets and trailing commas add.

    That is safe only where no blank is left, so that blanks cannot stand for empty cells.
    """
    filled = [row for row in rows if any(row)]
    columns = sorted({place for row in filled for place, cell in enumerate(row) if cell})
    inner = [[row[place] for place in columns if place < len(row)] for row in filled]
    if inner != rows and all(map(all, inner)) and _is_square(inner):
        if marks_empty_cells(inner):
            if _is_square(rows):
                _refuse_blank_lines(rows)
            return inner
        if not _is_square(rows) and len(inner) >= _SMALLEST_FULL_GRID:
            return inner
    height, widths = len(rows), {len(row) for row in rows}
    if len(widths) == 1 and min(height, width := widths.pop()) in SIZES:
        too_high = height > width >= len(filled)
        too_wide = width > height and bool(columns) and columns[-1] < height
        if too_high or too_wide:
            _refuse_blank_lines(rows if too_high else [])
    return rows


def _refuse_blank_lines(rows: Rows) -> NoReturn:
    """Name the first blank row. If there is none, the fault is a blank column."""
    row = next((number for number, cells in enumerate(rows, 1) if not any(cells)), None)
    message = (
        f"{f'Row {row}' if row else 'The last column'} is blank, and may or may not be part of "
        "the board. Remove it, or write 0 in its cells."
    )
    raise Unreadable(Cause.AMBIGUOUS, message, row)


def _is_square(rows: Rows) -> bool:
    return len(rows) in SIZES and all(len(row) == len(rows) for row in rows)
