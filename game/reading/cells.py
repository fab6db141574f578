"""From rows of cells, each still as it was written, to a board."""

import re
from collections import Counter
from collections.abc import Sequence

from game.engine.board import GIVEN_VALUES, Board
from game.engine.rules import SIZES
from game.reading.errors import Cause, Unreadable

Rows = list[list[str]]

#: The page's table for screen readers says "empty", in each language.
_EMPTY = re.compile(r"[-._]*|[x空]|empty|null|none|nan", re.IGNORECASE)
#: 2 may be written "2.0", "2,00" or "2.", but "2.000" may mean thousands. The page writes "16K".
_NUMBER = re.compile(r"(\d{1,7})(?:[.,](?!000$)0*)?([KM]?)")
_UNITS = {"": 1, "K": 2**10, "M": 2**20}
#: A spreadsheet rounds 1024 to "1.02E+03". No two tiles round alike, even to one digit.
_SCIENTIFIC = {f"{tile:.{places}E}": tile for tile in GIVEN_VALUES for places in range(19)}
_EXPONENT = re.compile(r"1?\d(?:\.0*)?")
_TILES_ONLY = f"A cell must be 0, a dot, or a power of two from 2 to {GIVEN_VALUES[-1]}."
_NO_EXPONENTS = "These may be exponents. Write the tiles themselves: 2 for 1, 4 for 2, 8 for 3."
_LONGEST_QUOTE = 20
#: A full 3x3 grid with blanks around it is as likely to be a 4x4 board that has lost a row.
_SMALLEST_FULL_GRID = 4


def value_of(cell: str) -> int | None:
    """0 for an empty cell, and None for what no cell can hold."""
    if _EMPTY.fullmatch(cell):
        return 0
    if number := _NUMBER.fullmatch(cell.upper()):
        value = int(number[1]) * _UNITS[number[2]]
        return value if value in GIVEN_VALUES else None
    return _SCIENTIFIC.get(cell.upper().replace(",", ".").replace(".E", "E"))


def marks_empty_cells(rows: Rows) -> bool:
    """Whether the writer uses a sign, such as 0 or a dot, for an empty cell."""
    return any(cell and value_of(cell) == 0 for row in rows for cell in row)


def bad_cell(cell: str, row: int | None, rows: Sequence[list[str]] = ()) -> Unreadable:
    tiles = [cell, *(one for cells in rows for one in cells if value_of(one) != 0)]
    advice = _NO_EXPONENTS if all(map(_EXPONENT.fullmatch, tiles)) else _TILES_ONLY
    short = cell if len(cell) <= _LONGEST_QUOTE else cell[: _LONGEST_QUOTE - 1] + "…"
    short = "".join(sign if sign.isprintable() else "?" for sign in short)
    place = f"Row {row}" if row else "The board"
    return Unreadable(Cause.BAD_CELL, f"{place} holds {short!r}. {advice}", row, short)


def board_of(rows: Sequence[Sequence[object]]) -> Board:
    """Raises Unreadable for the first fault."""
    if not any(rows):
        raise Unreadable(Cause.EMPTY, "There is no board here. Write its tiles row by row.")
    written = [list(map(str, row)) for row in rows]
    for number, row in enumerate(written, 1):
        if bad := [cell for cell in row if value_of(cell) is None]:
            raise bad_cell(bad[0], number, written)
    values = [[value_of(cell) or 0 for cell in row] for row in written]
    _check_square([len(row) for row in rows])
    if not any(map(any, values)):
        raise Unreadable(Cause.EMPTY, "The board must hold at least one tile.")
    return Board.from_rows(values)


def _check_square(lengths: list[int]) -> None:
    height = len(lengths)
    width = height if height in lengths else Counter(lengths).most_common(1)[0][0]
    for number, length in enumerate(lengths, 1):
        if length != width and height in SIZES:
            message = f"Row {number} needs {width} cells, and has {length}."
            raise Unreadable(Cause.ROW_LENGTH, message, number)
    if height not in SIZES or width != height:
        shape = f"{height} high and {max(lengths)} wide"
        raise Unreadable(Cause.SIZE, f"A board is square, from 3x3 to 8x8. This is {shape}.")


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
                raise _blank_line(rows)
            return inner
        if not _is_square(rows) and len(inner) >= _SMALLEST_FULL_GRID:
            return inner
    height, widths = len(rows), {len(row) for row in rows}
    if len(widths) == 1 and min(height, width := widths.pop()) in SIZES:
        too_high = height > width >= len(filled)
        too_wide = width > height and bool(columns) and columns[-1] < height
        if too_high or too_wide:
            raise _blank_line(rows if too_high else [])
    return rows


def _blank_line(rows: Rows) -> Unreadable:
    """Name the first blank row. If there is none, the fault is a blank column."""
    row = next((number for number, cells in enumerate(rows, 1) if not any(cells)), None)
    line = f"Row {row}" if row else "The last column"
    message = "is blank, and may or may not be part of the board. Remove it, or fill it with 0."
    return Unreadable(Cause.AMBIGUOUS, f"{line} {message}", row)


def _is_square(rows: Rows) -> bool:
    return len(rows) in SIZES and all(len(row) == len(rows) for row in rows)
