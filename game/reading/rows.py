"""Splitting a written board into rows and cells: lines, lists and drawn grids."""

import re
from itertools import groupby
from math import isqrt

from game.engine.rules import SIZES
from game.reading.cells import Rows, bad_cell, marks_empty_cells, value_of
from game.reading.errors import Cause, Unreadable

#: A line that is only drawn: "+----+----+", "=====" or Markdown's "|:---:|---|".
_RULE = re.compile(r"(?=.*(?:[+=]|---|:-|-:))[-+=|:.' \t]+|\s*_{5,}\s*")
_INNERMOST_LIST = re.compile(r"\[([^][]*)\]")
#: Not the one in "n/a" or "#DIV/0!", which are bad cells.
_ROW_SLASH = re.compile(r"(?<!\bn)(?<!DIV)/", re.IGNORECASE)
_AROUND_A_CELL = " \t\"'*"


def split_rows(lines: list[str]) -> Rows:
    if any("[" in line for line in lines):
        return _lists([line for line in lines if not is_rule(line)])
    if len(lines) > 1 and any("|" in line for line in lines):
        return _drawn_grid(lines)
    lines = [line for line in lines if not is_rule(line)]
    if len(lines) == 1:
        return _one_line(lines[0])
    lines = [part for line in lines for part in _ROW_SLASH.split(line) if part.strip(" ")]
    rows = [split_cells(line.rstrip(";") if _ends_row(line) else line) for line in lines]
    if all(len(row) == 1 for row in rows) and (folded := _folded([row[0] for row in rows])):
        return folded
    _refuse_gaps(lines, rows)
    return rows


def split_cells(line: str) -> list[str]:
    """Between commas, tabs and the like a cell can be blank. Between spaces it cannot."""
    separator = next((sign for sign in "|;," if sign in line), None)
    if not separator and "\t" in line and not re.search(r"\S +\S", line):
        separator = "\t"
    return [cell.strip(_AROUND_A_CELL) for cell in line.split(separator)]


def _ends_row(line: str) -> bool:
    """Whether the line's only semicolon comes after several cells, as in MATLAB."""
    return line.endswith(";") and line.count(";") == 1


def _one_line(line: str) -> Rows:
    for separator in "/;|":
        parts = line.strip(" ").strip(separator).split(separator)
        rows = [split_cells(part) for part in parts]
        if len(rows) > 1 and (separator == "/" or any(len(row) > 1 for row in rows)):
            return rows
    return _flat(split_cells(line))


def _flat(cells: list[str]) -> Rows:
    ends_in_an_empty_cell = _folded(cells) and not marks_empty_cells([cells])
    if cells and not cells[-1] and all(cells[:-1]) and not ends_in_an_empty_cell:
        cells = cells[:-1]  # a trailing comma
    if rows := _folded(cells):
        return rows
    for cell in cells:
        if value_of(cell) is None:
            raise bad_cell(cell, None, [cells])
    if not cells:
        return []
    message = f"A flat list needs 9, 16, 25, 36, 49 or 64 cells, and this has {len(cells)}."
    raise Unreadable(Cause.SIZE, message)


def _folded(cells: list[str]) -> Rows | None:
    size = isqrt(len(cells))
    if size not in SIZES or size * size != len(cells):
        return None
    return [cells[first : first + size] for first in range(0, len(cells), size)]


def _lists(lines: list[str]) -> Rows:
    text = "\n".join(lines)
    pieces = _INNERMOST_LIST.split(text)
    lists, between = pieces[1::2], pieces[::2]
    for number, piece in enumerate(between, 1):
        if stray := piece.strip("[],;/ \t\n\"'"):
            if all(value_of(cell) is not None for cell in split_cells(stray)):
                message = f"Row {number} lacks a bracket, so its end is unclear."
                raise Unreadable(Cause.AMBIGUOUS, message, number)
            raise bad_cell(stray, number)
    if len(lists) == 1:
        return _one_list(lists[0])
    rows = [split_cells(one.replace("\n", " ")) for one in lists]
    if len(lines) > 1 and all(len(row) <= 1 for row in rows):  # drawn as [2][ ][4]
        return [
            [cell.strip(_AROUND_A_CELL) for cell in cells]
            for line in lines
            if (cells := _INNERMOST_LIST.findall(line))
        ]
    return rows


def _one_list(inside: str) -> Rows:
    """A flat list, perhaps wrapped, or rows that have no brackets of their own."""
    lines = [line for line in inside.split("\n") if line.strip()]
    rows = [split_cells(line.rstrip(",; ")) for line in lines]
    if len(lines) in SIZES and max(map(len, rows)) == len(lines) and all(map(all, rows)):
        return rows
    return _one_line(" ".join(lines))


def _drawn_grid(lines: list[str]) -> Rows:
    # A band is the lines between two rules.
    bands = [list(band) for rule, band in groupby(lines, is_rule) if not rule]
    drawn = [line.strip() for band in bands for line in band]
    rows = [split_cells(line) for line in drawn]
    framed = all(line.startswith("|") and line.endswith("|") for line in drawn if "|" in line)
    # Without a frame, a board whose outer columns are blank looks like an indented frame.
    blank_edges = all(line.startswith(" ") for line in lines) and all(
        len(row) == len(lines) and not any(" " in cell for cell in row) for row in rows
    )
    if framed and not (blank_edges and len(rows) == len(lines)):
        rows = [cells_in_frame(line) for line in drawn]
    if len(rows) < SIZES[0] or len(rows) <= (width := len(rows[-1])):
        return rows
    if len(bands) == width:
        return _one_row_a_band(rows, [len(band) for band in bands])
    has_heading = len(bands) > 1 and len(bands[0]) == 1
    # Markdown's rule may have short dashes. It comes first if a heading in words was left out.
    for place in (1, 0):
        if not has_heading and all(set(cell) == {"-"} for cell in rows[place]):
            del rows[place]
            has_heading = True
    return rows[1:] if has_heading and len(rows) == width + 1 and not any(rows[0]) else rows


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def cells_in_frame(line: str) -> list[str]:
    return split_cells(line.removeprefix("|").removesuffix("|"))


def _one_row_a_band(rows: Rows, heights: list[int]) -> Rows:
    """Tall cells are drawn with blank lines above and below their numbers."""
    found = []
    for height in heights:
        band, rows = rows[:height], rows[height:]
        found += [row for row in band if any(row)] or band[:1]
    return found


def _refuse_gaps(lines: list[str], rows: Rows) -> None:
    """Spaces alone cannot say which cells are empty: fonts differ, and pasting loses them."""
    if marks_empty_cells(rows) or any(re.search("[,;\t]", line) for line in lines):
        return
    if not any(re.search(r"\S {2,}\S", line) for line in lines) or len(rows) not in SIZES:
        return
    if any(value_of(cell) is None for row in rows for cell in row):
        return
    inked = {place for line in lines for place, sign in enumerate(line) if sign != " "}
    columns = sum(place - 1 not in inked for place in inked)
    # Counting columns means something only if the numbers were lined up.
    lined_up = all(re.search(r"\S \S", line) is None for line in lines)
    width = max(*map(len, rows), columns if lined_up else 0)
    for number, row in enumerate(rows, 1):
        if len(row) < width:
            message = f"Row {number} may have gaps. Write 0 or a dot for each empty cell."
            raise Unreadable(Cause.AMBIGUOUS, message, number)
