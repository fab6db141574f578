"""What a move achieves that a player can see on the board."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from game import Board, Direction
from game.coach.grid import cells_of, lines, sides, threes
from game.coach.habits import steps_from_corner

#: A smaller top tile needs no corner yet.
LARGE_TILE = 32
#: Where a smaller tile lies is seldom the reason for anything.
NOTABLE_TILE = 8
#: Tiles up to this value are the ones that keep arriving.
_SMALL_TILE = 4


class Point(NamedTuple):
    """One sentence about a move. Its words are `reason.<kind>` in the catalogues."""

    kind: str
    facts: dict[str, int]  #: the numbers in it
    cells: frozenset[int] = frozenset()  #: where the tiles that it speaks of are, before the move
    weight: float = 0  #: how much it matters: about the power of two of the tiles at stake


def side_by_side(board: Board, tile: int, other: int) -> bool:
    values = board.cells
    return any({values[a], values[b]} == {tile, other} for a, b in sides(board.size))


def pairs(board: Board) -> dict[int, tuple[int, int]]:
    """For each value of which one move would join two tiles, their cells."""
    values = board.cells
    tiles = ([cell for cell in line if values[cell]] for line in lines(board.size))
    return {
        values[a]: (a, b) for line in tiles for a, b in pairwise(line) if values[a] == values[b]
    }


def steps(board: Board) -> dict[tuple[int, int], tuple[int, int]]:
    """The cells where a notable tile lies beside one of the next larger value on the board."""
    values = board.cells
    falling = pairwise(sorted({one for one in values if one >= NOTABLE_TILE}, reverse=True))
    ladder = {step for step in falling if _follows(*step)}
    ways = (way for side in sides(board.size) for way in (side, side[::-1]))
    return {(values[a], values[b]): (a, b) for a, b in ways if (values[a], values[b]) in ladder}


def _follows(tile: int, smaller: int) -> bool:
    return tile in (2 * smaller, 4 * smaller)


def can_take_corner(board: Board) -> bool:
    return any(not steps_from_corner(slide.board) for slide in board.options().values())


def power(tile: int) -> int:
    return tile.bit_length() - 1


class Move:
    """A direction on a board, with what it leaves before the new tile."""

    def __init__(self, before: Board, way: Direction) -> None:
        slide = before.options()[way]
        self.before, self.way, self.slide, self.after = before, way, slide, slide.board
        self.joined = {value // 2 for _, value in slide.merges}
        self.pairs, self.steps = pairs(self.after), steps(self.after)
        self.from_corner = steps_from_corner(self.after)
        self.largest_moved = 1 << max(before.powers[cell] for cell, _ in slide.slides)

    def origins(self, cells: Iterable[int]) -> frozenset[int]:
        """Where the tiles that end up in these cells come from."""
        goes_to, ends = dict(self.slide.slides), set(cells)
        tiles = (cell for cell, tile in enumerate(self.before.powers) if tile)
        return frozenset(cell for cell in tiles if goes_to.get(cell, cell) in ends)

    def made_from(self, tile: int) -> list[int]:
        """The cells in which it joins two of this value."""
        return [cell for cell, value in self.slide.merges if value == 2 * tile]

    def top_cells(self) -> frozenset[int]:
        return self.origins(cells_of(self.after, self.after.top_tile))


def gains(move: Move) -> list[Point]:
    return [point for find in (_corner, _edge, _joins, _order, _stillness) for point in find(move)]


def _corner(move: Move) -> Iterator[Point]:
    tile, was = move.after.top_tile, steps_from_corner(move.before)

    def point(kind: str, weight: float) -> Point:
        return Point(kind, {"tile": tile}, move.top_cells(), weight)

    if not move.from_corner:
        # A small tile in a corner is worth a word only when there is nothing else to say.
        worth = power(tile) + 2 if tile >= NOTABLE_TILE else 0.2
        yield point("takes_corner", worth) if was else point("in_corner", 0.1)
    elif move.from_corner < was:
        yield point("nears_corner", power(tile) - 2)
    elif was and can_take_corner(move.after) and not can_take_corner(move.before):
        yield point("opens_corner", power(tile) - 1)
    elif not was and can_take_corner(move.after):
        yield point("way_back", 1)


def _edge(move: Move) -> Iterator[Point]:
    before, after, top = move.before.cells, move.after.cells, move.after.top_tile
    every = lines(size := move.after.size)
    for edge in (every[0], every[size - 1], every[size], every[-1]):
        tiles = [after[cell] for cell in edge]
        locked = all(tiles) and all(one != other for one, other in pairwise(tiles))
        anchored = top >= LARGE_TILE and top in (tiles[0], tiles[-1])
        if locked and anchored and not all(before[cell] for cell in edge):
            yield Point("fills_edge", {"tile": top}, move.origins(edge), 3)


def _joins(move: Move) -> Iterator[Point]:
    for tile in move.joined:
        made, twins = move.made_from(tile), move.pairs.get(2 * tile, ())
        if set(made) & set(twins):
            facts = {"tile": tile, "second": 2 * tile}
            yield Point("chain", facts, move.origins(twins), power(tile) + 2.5)
        kind = "more_room" if tile <= _SMALL_TILE else "joins"
        yield Point(kind, {"tile": tile}, move.origins(made), power(tile) + 1)
    ready = pairs(move.before)
    for tile, cells in move.pairs.items():
        kind, weight = ("still_paired", 0.3) if tile in ready else ("lines_up", power(tile) + 0.5)
        yield Point(kind, {"tile": tile}, move.origins(cells), weight)


def _order(move: Move) -> Iterator[Point]:
    # A tile that is not there yet cannot be pointed out, so those made by this move are left out.
    made = dict(move.slide.merges)
    for (tile, second), cells in move.steps.items():
        if not made.keys() & cells and not side_by_side(move.before, tile, second):
            facts = {"tile": tile, "second": second}
            yield Point("beside", facts, move.origins(cells), power(second) - 1.25)
    before, after = move.before.cells, move.after.cells
    runs = [run for three in threes(move.after.size) for run in (three, three[::-1])]
    old = {tuple(before[cell] for cell in run) for run in runs}
    for run in runs:
        tile, second, third = (after[cell] for cell in run)
        falling = third and _follows(tile, second) and _follows(second, third)
        if falling and not made.keys() & run and (tile, second, third) not in old:
            facts = {"tile": tile, "second": second, "third": third}
            yield Point("in_order", facts, move.origins(run), power(second) / 3)


def _stillness(move: Move) -> Iterator[Point]:
    """The large tiles stay as they are, while smaller ones shift."""
    values = move.before.cells
    still = frozenset(cell for cell, value in enumerate(values) if value > move.largest_moved)
    if len(still) > 1 and move.before.top_tile >= NOTABLE_TILE:
        yield Point("holds_still", {}, still, min(len(still), 4) / 4)
