"""Reading a board from text as people write it. What could be read two ways is refused."""

import re
import unicodedata
from contextlib import suppress
from itertools import dropwhile

from game.engine.board import GIVEN_VALUES, Board
from game.engine.rules import SIZES
from game.reading.cells import board_of, value_of, without_padding
from game.reading.errors import Cause, Unreadable
from game.reading.rows import cells_in_frame, is_rule, split_cells, split_rows

#: An 8x8 grid drawn with tall cells takes about 2,500 characters.
_LONGEST_TEXT = 8000
#: An 8x8 list with a line for each cell and bracket takes 84.
_MOST_LINES = 120
_NAME_OF_THE_GAME = "2048"

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
#: Unicode's own normalisation would not do: it reads "3²" as 32.
_PLAIN_SIGNS = {
    "+": _BOX_DRAWING,  # but for the upright ones, which follow
    "|": "│┃║┆┇┊┋╎╏¦",
    ".": "·•・。□",
    "-": "\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{HYPHEN}",
    ",": "、",
    "x": "\N{MULTIPLICATION SIGN}",
    '"': "“”\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}",
    "[": "({【",
    "]": ")}】",
    "": "`",
}
_PLAIN = {sign: plain for plain, signs in _PLAIN_SIGNS.items() for sign in signs}

#: "1,024" or "2 048". No tile ends in three digits that are a tile, so these are never two cells.
_GROUPED = "|".join(f"{tile:,}".replace(",", "[,.' ]") for tile in GIVEN_VALUES[:9:-1])
_GROUPED_TILE = re.compile(rf"(?<!\d)(?:{_GROUPED})(?!\d|[eE]\+?\d)")
#: What NumPy and PyTorch print around numbers: "np.int64(2)", "array([" and "], dtype=uint8)".
_ARRAY_WORDS = re.compile(r"np\.\w{,9}\(([\d.]+)\)|\b[a-z.]{,20}(?=\(\[)|(?<=\]),\s*\w+=[^][()]*")
#: A code fence, or the brace that opens or closes a JSON object.
_WRAPPER = re.compile(r"^\ufeff?(?:```[a-z]*|[{}])\r?$", re.MULTILINE)
_DATE = re.compile(r"\d\d?([-/.])\d\d?\1\d{4}(?: [\d:]+)?|\d{4}([-/.])\d\d?\2\d\d?(?: [\d:]+)?")
#: The original's `gameState`, however it is quoted: tiles that have a position and a value.
_ORIGINAL_SAVE = re.compile(r"position\W+x\W+\d\W+y\W+\d\W+value")
#: A save of GNOME 2048 begins with its height and width.
_GNOME_SIZE = re.compile(r"([3-9]) [3-9]")
_QUOTE_MARKS = re.compile(r"^(?:> ?)+")
_WORD = re.compile(r"[^][\s,;|/\"'*]+")
_LETTER = re.compile(r"[^\W\d_]")
#: Words on the board's first line: "My board:", "grid =" or '{"board":'.
_LABEL = re.compile(r"\[?[^][]*[^\W\d_][^][\w:=]*(?:\d*[:=]|(?=\[))")


def read_board(text: str) -> Board:
    """Raises Unreadable, which names the cause, and the row and cell if it can.

    >>> read_board("Move 12:\\n2 . . / . 4 . / . . 1,024").rows
    [[2, 0, 0], [0, 4, 0], [0, 0, 1024]]
    """
    if _ORIGINAL_SAVE.search(text):
        message = "This is a save of the original 2048. Here a board is its tiles, row by row."
        raise Unreadable(Cause.ORIGINAL_SAVE, message)
    if len(text) > _LONGEST_TEXT:
        raise Unreadable(Cause.SIZE, f"A board takes at most {_LONGEST_TEXT} characters.")
    lines = _plain_lines(text)
    if len(lines) > _MOST_LINES:
        raise Unreadable(Cause.SIZE, f"A board takes at most {_MOST_LINES} lines.")
    try:
        return _among_words(lines)
    except Unreadable:
        if board := _below_heading(list(dropwhile(lambda line: _is_prose(line, []), lines))):
            return board
        raise


def _among_words(lines: list[str]) -> Board:
    lines = lines.copy()
    above: list[str] = []
    while lines and _is_prose(lines[0], lines[1:]):
        above.append(lines.pop(0))
    while lines and _is_prose(lines[-1], lines[-2::-1]):
        lines.pop()
    try:
        return _read(lines)
    except Unreadable:
        if lines and (label := _LABEL.match(lines[0])):
            return _read([lines[0][label.end() :], *lines[1:]])
        if above and (label := _LABEL.match(above[-1])):
            with suppress(Unreadable):
                return _read([above[-1][label.end() :], *lines])
        raise


def _read(lines: list[str]) -> Board:
    lines = _without_size_and_score([line for line in lines if line.strip(" ")])
    return board_of(without_padding(split_rows(lines)))


def _without_size_and_score(lines: list[str]) -> list[str]:
    """The rows of a save of GNOME 2048. Any other lines are left as they are."""
    size = _GNOME_SIZE.fullmatch(lines[0].strip()) if lines else None
    rows = lines[1:-1]
    return rows if size and len(rows) == int(size[1]) and lines[-1].strip().isdecimal() else lines


def _plain_lines(text: str) -> list[str]:
    """The lines that hold anything. A line of tabs does: it is a row of blank cells."""
    text = _ARRAY_WORDS.sub(r"\1", _WRAPPER.sub("", text)).translate(_FULL_WIDTH)
    text = _GROUPED_TILE.sub(lambda tile: re.sub(r"\D", "", tile[0]), "".join(map(_plain, text)))
    lines = (_QUOTE_MARKS.sub("", line).rstrip(" ") for line in text.splitlines())
    return [line for line in lines if line]


def _plain(sign: str) -> str:
    return _PLAIN.get(sign, {"Zs": " ", "Cf": ""}.get(unicodedata.category(sign), sign))


def _is_prose(line: str, others: list[str]) -> bool:
    """Whether the first or last line is words about the board. `others` begin with the nearest."""
    if not _LETTER.search(line):
        return _DATE.fullmatch(line) is not None
    others = [other for other in others if not is_rule(other)]
    words = _WORD.findall(line)
    cells = [word for word in words if value_of(word) is not None]
    in_a_column = bool(others) and value_of(others[0]) is not None
    if cells == words and (len(cells) >= SIZES[0] or in_a_column):
        return False
    # Otherwise "x" and "16K" are likelier to be words, as in "Board 4 x 4".
    if 2 * sum(not cell[-1].isalpha() for cell in cells) > len(words):
        return False
    # A line that the square needs is a row with mistakes in it.
    width = len(cells_in_frame(line))
    return not (width in SIZES and width == len(others) + 1 == len(cells_in_frame(others[0])))


def _below_heading(lines: list[str]) -> Board | None:
    """The board under a first line that is mostly numbers, if that line cannot be a row."""
    try:
        board = _among_words(lines[1:])
    except Unreadable:
        return None
    words = _WORD.findall(lines[0])
    numbering = [str(number) for number in range(board.size + 1)]
    if words in (numbering[:-1], numbering[1:]):
        return board
    if len(words) == 1 and len(split_cells(lines[0])) == 1:
        # Above a full grid, a lone tile may be a row whose empty cells were left out.
        may_be_a_row = value_of(words[0]) is not None and words[0] != _NAME_OF_THE_GAME
        return None if may_be_a_row and all(board.powers) else board
    holds_no_row = len(words) < board.size or _LABEL.match(lines[0])
    has_words = _LETTER.search(lines[0]) or any(value_of(word) is None for word in words)
    return board if holds_no_row and has_words else None
