"""Sliding and merging: the rule that the whole game is built on.

It works on a board's powers: a byte for each cell, n for the tile 2**n and 0 for none.
"""

from enum import StrEnum

from game.engine.errors import Malformed
from game.engine.rules import SIZES

Pairs = tuple[tuple[int, int], ...]


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


#: How records write a move, and how they are read.
LETTERS = {direction: direction.name[0] for direction in Direction}
BY_LETTER = {letter: direction for direction, letter in LETTERS.items()}


_Line = tuple[bytearray, bytes, Pairs, int] | None

# A plain dictionary, emptied when full: lru_cache would cost a fifth of a slide.
_LINES: dict[bytes, _Line] = {}
_MOST_LINES = 65_536


def slide_powers(before: bytes, direction: Direction) -> tuple[bytes, Pairs, Pairs, int] | None:
    """The powers after a slide, its slides, its merges and its gain. None if nothing moves."""
    try:
        lanes = _LANES[len(before)][direction]
    except KeyError:
        raise Malformed(f"direction must be left, right, up or down, not {direction!r}") from None
    after = bytearray(before)
    slides: Pairs = ()
    merges: Pairs = ()
    gained = 0
    for span, cells, known in lanes:
        try:
            moved = _LINES[before[span]]
        except KeyError:
            moved = _learn_line(before[span])
        if moved:
            after[span], travel, line_merges, line_gained = moved
            try:
                slides += known[travel]
            except KeyError:
                ends = [cells[place] for place in travel]
                slides += known.setdefault(travel, _pairs(ends))
            if line_gained:
                gained += line_gained
                for place, value in line_merges:
                    merges += ((cells[place], value),)
    return (bytes(after), slides, merges, gained) if slides else None


def open_directions(powers: bytes) -> list[Direction]:
    """The directions in which anything moves. Quicker than sliding in each."""
    found = []
    for direction, lanes in _LANES[len(powers)].items():
        for span, _, _ in lanes:
            try:
                moved = _LINES[powers[span]]
            except KeyError:
                moved = _learn_line(powers[span])
            if moved:
                found.append(direction)
                break
    return found


def _learn_line(line: bytes) -> _Line:
    if len(_LINES) >= _MOST_LINES:
        _LINES.clear()
    moved = _LINES[line] = _slide_line(line)
    return moved


def _slide_line(line: bytes) -> _Line:
    """Slide a row or column toward its place 0. None if nothing moves, or else:

    the new line, the places from and to of each tile that moves, the (place, value) of
    each merge, and the points gained.
    """
    packed = bytearray()
    travel = bytearray()
    merges: Pairs = ()
    gained = 0
    mergeable = 0  # the last packed tile, unless a merge made it
    for place, power in enumerate(line):
        if not power:
            continue
        if power == mergeable:
            packed[-1] += 1
            merges += ((len(packed) - 1, 2 << power),)
            gained += 2 << power
            mergeable = 0
        else:
            packed.append(power)
            mergeable = power
        if place >= len(packed):
            travel.extend((place, len(packed) - 1))
    return (packed.ljust(len(line), b"\0"), bytes(travel), merges, gained) if travel else None


#: A row or column from the wall outward: its slice of the board, its cells, and the slides
#: for each way that tiles have travelled along it (there are under 1,000 ways).
_Lane = tuple[slice, tuple[int, ...], dict[bytes, Pairs]]

# Remembered slides share these pairs, which saves most of their memory.
_PAIRS = [[(source, target) for target in range(64)] for source in range(64)]


def _pairs(ends: list[int]) -> Pairs:
    return tuple(_PAIRS[ends[n]][ends[n + 1]] for n in range(0, len(ends), 2))


def _lanes(size: int, direction: Direction) -> list[_Lane]:
    area = size * size
    walls, stride = {
        Direction.LEFT: (range(0, area, size), 1),
        Direction.RIGHT: (range(size - 1, area, size), -1),
        Direction.UP: (range(size), size),
        Direction.DOWN: (range(area - size, area), -size),
    }[direction]
    lines = (range(wall, wall + stride * size, stride) for wall in walls)
    return [
        (slice(line.start, line.stop if line.stop >= 0 else None, stride), tuple(line), {})
        for line in lines
    ]


_LANES = {size * size: {way: _lanes(size, way) for way in Direction} for size in SIZES}
