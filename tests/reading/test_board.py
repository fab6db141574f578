import json
import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.rules import SIZES
from game.reading.board import read_board
from game.reading.errors import Unreadable
from tests.grids import VALUES, filled, grid

BOARD = grid("0 0 0 0 / 0 4 0 2 / 32 8 0 0 / 1024 64 16 4")
LINES = "0 0 0 0\n0 4 0 2\n32 8 0 0\n1024 64 16 4"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def joined(rows, between, empty="0", line="{}", end="\n", width=0):
    cells = [[str(value or empty).rjust(width) for value in row] for row in rows]
    return end.join(line.format(between.join(row)) for row in cells)


def each(rows, write):
    return [[write(value) for value in row] for row in rows]


def abbreviated(value):
    return "1M" if value == 2**20 else f"{value // 1024}K" if value >= 1024 else value


def drawn(rows, wall, rule, tall=False):
    spacer = f"{wall}{(' ' * 7 + wall) * len(rows)}\n" * tall
    line = f"{spacer}{wall}{{}}{wall}\n{spacer}{rule}"
    return f"{rule}\n{joined(rows, wall, '', line, width=7)}"


def markdown(rows, heading=None, dashes="---", empty=""):
    lines = joined(rows, " | ", empty, "| {} |").split("\n")
    if heading is not None:
        lines.insert(0, "|" + f" {heading} |" * len(rows))
    return "\n".join([lines[0], "|" + f"{dashes}|" * len(rows), *lines[1:]])


FORMS = {
    "spaces": lambda rows: joined(rows, " "),
    "aligned dots": lambda rows: joined(rows, " ", ".", width=8),
    "aligned dashes": lambda rows: joined(rows, " ", "-", width=8),
    "underscores": lambda rows: joined(rows, " ", "_"),
    "slashes": lambda rows: joined(rows, " ", end=" / "),
    "slashes and blanks": lambda rows: joined(rows, ",", "", end="/"),
    "commas": lambda rows: joined(rows, ",", ""),
    "tabs": lambda rows: joined(rows, "\t", "", end="\r\n") + "\r\n",
    "semicolons": lambda rows: joined(rows, ";", ""),
    "bars": lambda rows: joined(rows, " | ", " "),
    "nested": json.dumps,
    "pretty": lambda rows: json.dumps({"board": rows}, indent=2),
    "object": lambda rows: json.dumps({"board": rows}),
    "nulls": lambda rows: json.dumps([[value or None for value in row] for row in rows]),
    "flat": lambda rows: str([value for row in rows for value in row]),
    "bare flat": lambda rows: joined(rows, " ", end=" "),
    "numpy": lambda rows: f"[{joined(rows, ' ', line='[{}]', width=5)}]",
    "numpy, printed floats": lambda rows: str(np.array(rows, float)),
    "numpy, repr": lambda rows: repr(np.array(rows)),
    "numpy, dtype": lambda rows: repr(np.array(rows, np.float32)),
    "numpy, flat": lambda rows: repr(np.array(rows, np.int32).ravel()),
    "numpy, scalars": lambda rows: str([list(row) for row in np.array(rows)]),
    "numpy, list of rows": lambda rows: str(list(np.array(rows, np.uint32))),
    "numpy, savetxt": lambda rows: joined(each(rows, "{:.18e}".format), " "),
    "spreadsheet, scientific": lambda rows: joined(each(rows, "{:.2E}".format), "\t"),
    "spreadsheet, one digit": lambda rows: joined(each(rows, "{:.0E}".format), ","),
    "spreadsheet, three places": lambda rows: joined(each(rows, "{:.3E}".format), ";"),
    "our tiles": lambda rows: joined(each(rows, abbreviated), " "),
    "our tiles, slashes": lambda rows: joined(each(rows, abbreviated), " ", "x", end="/"),
    "our tiles, a column": lambda rows: joined(each(rows, abbreviated), "\n", "x"),
    "our table": lambda rows: "Tiles by row and column\n" + joined(rows, "\t", "empty"),
    "our table, Chinese": lambda rows: "各行各列的方块\n" + joined(rows, "\t", "空"),
    "crosses": lambda rows: joined(rows, " ", "x"),
    "capital crosses": lambda rows: joined(rows, " | ", "X", "| {} |"),
    "matlab": lambda rows: f"[{joined(rows, ' ', end='; ')}]",
    "code": lambda rows: f"board = [\n{joined(rows, ', ', line='    {},')}\n]",
    "ascii": lambda rows: drawn(rows, "|", "+-------" * len(rows) + "+"),
    "tall": lambda rows: drawn(rows, "|", "-" * 33, tall=True),
    "box": lambda rows: drawn(rows, "│", "├" + "───────┼" * len(rows)),
    "frame": lambda rows: joined(rows, " ", ".", "| {} |"),
    "boxes": lambda rows: joined(rows, "][", " ", "[{}]"),
    "markdown": markdown,
    "markdown, blank heading": lambda rows: markdown(rows, "", ":-:"),
    "markdown, heading": lambda rows: markdown(rows, "col"),
    "markdown, short rule": lambda rows: markdown(rows, "", "-", "-"),
    "fenced": lambda rows: f"```text\n{joined(rows, ' ')}\n```\nWhat now?",
    "GNOME 2048": lambda rows: f"{len(rows)} {len(rows)}\n{joined(rows, ' ')}\n1256\n",
    "full width": lambda rows: joined(rows, ", ").translate(FULL_WIDTH),
}
TITLES = ["", "\ufeff", "Move 128, score 2048:\n", "2048\n\n", "第 12 步\n", "25/12/2026\n"]


def some_boards():
    dice = random.Random(2048)
    for size, share_filled in product(SIZES, (0, 0.5, 1)):
        cells = [dice.choice(VALUES) * (dice.random() < share_filled) for _ in range(size**2)]
        cells[dice.randrange(size**2)] = 2
        yield filled(size, cells)


@pytest.mark.parametrize("form", FORMS)
def test_board_is_read_as_it_was_written(form):
    for rows, title in product(some_boards(), TITLES):
        text = title + FORMS[form](rows)
        assert read_board(text).rows == rows, text


@pytest.mark.parametrize(
    "text",
    [
        LINES.replace("1024", "1,024"),
        LINES.replace("1024", "1 024"),
        LINES.replace("\n", "\n\n"),
        "Board: " + LINES.replace("\n", " / "),
        "Here is my board today: " + LINES,
        f"np.array({BOARD})",
        f"tensor({BOARD}, device='cuda:0', dtype=torch.int32)",
        joined(BOARD, " ", "x", end="/").replace("/", "\n", 1),
        "4 x 4\n" + LINES,
        "4 \N{MULTIPLICATION SIGN} 4\n" + LINES,
        "Board 4 x 4\n" + LINES,
        "x 0 1 2 3\n" + LINES,
        "[4 rows x 4 columns]\n" + LINES,
        LINES + "\nbest 4 x 512",
        LINES + "\n16K",
        joined(BOARD, " ", "\N{MULTIPLICATION SIGN}"),
        "1 2 3 4\n" + LINES,
        f"4 4\n{LINES}\n0",
        f"4 4\r\n{LINES}\r\n1024\r\n",
        "Score 2048 / 4096\n" + LINES,
        joined(BOARD, ",", line="{},"),
        "My board,,,,\n,,,,\n,,,,\n" + joined(BOARD, ",", line=",{}"),
        joined(BOARD, '","', line='"{}"'),
        joined(BOARD, " ", line="> {}"),
    ],
)
def test_what_surrounds_a_board_is_left_out(text):
    assert read_board(text).rows == BOARD


@pytest.mark.parametrize(
    ("text", "cause", "row", "cell"),
    [
        (" \n", "empty", None, None),
        ("What should I play?", "empty", None, None),
        ("0 0 0/0 0 0/0 0 0", "empty", None, None),
        ("2 2\n2 2", "size", None, None),
        ("2 " * 15, "size", None, None),
        ("2 " * 81, "size", None, None),
        ("words\n" * 200, "size", None, None),
        ("2" * 9000, "size", None, None),
        (f"{LINES}\n{LINES}", "size", None, None),
        (f"2 4 8 16\n{LINES}", "size", None, None),
        ("3 5\n" + "2 0 0 0 4\n" * 3 + "1256", "size", None, None),
        (f"4 4\n{LINES.replace('32', '33')}\n1256", "bad_cell", 3, "33"),
        ("2,,4,8\n4,,8,2\n2,,4,8", "size", None, None),
        ("2 0 0 0/0 0 0/0 0 0 0 0/0 0 0 0", "row_length", 2, None),
        ("[2,0,0,0,\n0,0,0,\n0,0,0,0,\n0,0,0,0]", "row_length", 2, None),
        ("Title\n" + LINES.replace("32 8", "32"), "row_length", 3, None),
        (LINES.replace("32", "33"), "bad_cell", 3, "33"),
        (LINES.replace("32", "-32"), "bad_cell", 3, "-32"),
        (LINES.replace("32", "3²"), "bad_cell", 3, "3²"),
        (LINES.replace("32", "9" * 5000), "bad_cell", 3, "9" * 19 + "…"),
        (LINES.replace("0 0 0 0", "q q q q"), "bad_cell", 1, "q"),
        (LINES.replace("32", "3K"), "bad_cell", 3, "3K"),
        (LINES.replace("32", "3.1E+01"), "bad_cell", 3, "3.1E+01"),
        (LINES.replace("32", "32.000"), "bad_cell", 3, "32.000"),
        (LINES.replace("1024 64 16", "a b c"), "bad_cell", 4, "a"),
        ("[[2,0,0],[0,q,0],[0,0,0]]", "bad_cell", 2, "q"),
        ("[[2,0,0],[0,0,0],[0,0,0],[2,0", "ambiguous", 4, None),
        ("2   4   8   2\n2       4   8\n2   4   8   2\n4   2   4   8", "ambiguous", 2, None),
        ("2   4   8\n    2   4   8\n2       4   8", "ambiguous", 1, None),
        (",,\n2,,\n,4,\n,,", "ambiguous", 1, None),
        ("2,,,\n,4,,\n,,8,", "ambiguous", None, None),
        ("2\n4 8 2\n2 4 8\n16 8 4", "row_length", 1, None),
        (LINES.replace("32", "n/a"), "bad_cell", 3, "n/a"),
        (",,,\n,2,0,0\n,0,0,0\n,0,0,4", "ambiguous", 1, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusal_names_the_cause_and_the_place(text, cause, row, cell):
    with pytest.raises(Unreadable) as refused:
        read_board(text)
    assert (refused.value.cause, refused.value.row, refused.value.cell) == (cause, row, cell)


@pytest.mark.parametrize("form", ["spaces", "aligned dots", "flat", "numpy, printed floats"])
def test_board_of_exponents_is_told_so(form):
    with pytest.raises(Unreadable, match=r"Row 1 holds '1\.?'. These may be exponents") as refused:
        read_board(FORMS[form](grid("1 2 3 / 11 4")))
    assert refused.value.cause == "bad_cell"
    with pytest.raises(Unreadable, match="a power of two"):
        read_board(FORMS[form](grid("1 2 3 / 64 4")))


def test_one_row_of_exponents_is_told_so():
    with pytest.raises(Unreadable, match="exponents"):
        read_board("1 2 3 0")


@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        lambda state: json.dumps(state, indent=2),
        lambda state: json.dumps({"bestScore": "4", "gameState": json.dumps(state)}),
    ],
)
def test_save_of_the_original_is_told_what_it_is_and_what_is_read(write):
    cells = [
        [{"position": {"x": x, "y": y}, "value": 2} if y else None for y in range(4)]
        for x in range(4)
    ]
    state = {"grid": {"size": 4, "cells": cells}, "score": 4, "over": False, "keepPlaying": False}
    with pytest.raises(Unreadable, match=r"original 2048.*row by row") as refused:
        read_board(write(state))
    assert refused.value.cause == "original_save"


@given(st.lists(st.sampled_from([*"[]|/,;:.-+ \t\n\n\ud800", "2", "0 ", "x", "---"])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        assert read_board(text).top_tile
    except Unreadable as error:
        assert str(error).encode()


def test_flat_list_may_end_in_its_only_blank():
    assert read_board("2,4,2,4,2,4,2,4,").rows == grid("2 4 2 / 4 2 4 / 2 4", size=3)
