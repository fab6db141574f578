"""What a lesson can ask of a move, and what a move costs that falls short.

A check compares a move with the others on its board, so some move always passes.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from game import Board, Direction, Slide
from game.coach.grid import cells_of, neighbours
from game.coach.habits import Habit, largest_pair

#: Smaller tiles come and go too fast to be kept in order.
_SMALLEST_ORDERED = 32


class CostKind(StrEnum):
    LEFT_CORNER = "left_corner"  #: the largest tile, now `tile`, has left its corner
    NO_CORNER = "no_corner"  #: `tile`, the largest, is still not in a corner
    OUT_OF_ORDER = "out_of_order"  #: `tile` is not next to `other`, the next larger one
    NOT_JOINED = "not_joined"  #: two of `tile` could have been joined
    APART = "apart"  #: two of `tile` could have been side by side
    GAMBLE = "gamble"  #: the game ends if the new tile is `tile`
    FATAL = "fatal"  #: the game ends whatever the new tile is
    STUCK = "stuck"  #: no move is left
    OUT_OF_MOVES = "out_of_moves"  #: the step's moves are used up


class Cost(NamedTuple):
    kind: CostKind
    marked: list[int]  #: cells of the board after the move
    tile: int = 0
    other: int = 0


Options = dict[Direction, Slide]
Costs = dict[Direction, Cost]


def costs(board: Board, habits: Iterable[Habit]) -> Costs:
    """The moves that fall short. Each habit chooses among those that the earlier ones passed."""
    found: Costs = {}
    for habit in habits:
        passed = {way: slide for way, slide in board.options().items() if way not in found}
        failed = _CHECKS[habit](board, passed)
        if len(failed) < len(passed):
            found |= failed
    return found


def _corner(board: Board, options: Options) -> Costs:
    last = board.size - 1
    corners = {0, last, last * board.size, board.size**2 - 1}
    held = corners.intersection(cells_of(board, board.top_tile))
    kind = CostKind.LEFT_CORNER if held else CostKind.NO_CORNER
    found = {}
    for way, (after, *_) in options.items():
        largest = cells_of(after, after.top_tile)
        if not (held or corners).intersection(largest):
            found[way] = Cost(kind, largest, after.top_tile)
    return found


def _first_break(board: Board) -> Cost | None:
    """Where the large tiles stop being a chain of neighbours, from the largest down."""
    cells = board.cells
    large = sorted((value for value in cells if value >= _SMALLEST_ORDERED), reverse=True)
    chains = [[cell] for cell in cells_of(board, board.top_tile)]
    for value in large[1:]:
        longer = [
            [*chain, cell]
            for chain in chains
            for cell in neighbours(board.size, chain[-1])
            if cells[cell] == value and cell not in chain
        ]
        if not longer:
            end = chains[0][-1]
            stray = next(cell for cell in cells_of(board, value) if cell not in chains[0])
            return Cost(CostKind.OUT_OF_ORDER, [stray, end], value, cells[end])
        chains = longer
    return None


def _order(_: Board, options: Options) -> Costs:
    breaks = {way: _first_break(slide.board) for way, slide in options.items()}
    least = min(cost.tile if cost else 0 for cost in breaks.values())
    return {way: cost for way, cost in breaks.items() if cost and cost.tile > least}


def _makes(slide: Slide, value: int) -> bool:
    return any(made == value for _, made in slide.merges)


def _pairs(board: Board, options: Options) -> Costs:
    def pair(slide: Slide) -> tuple[int, bool]:
        """The value of its largest pair, and whether it joins that."""
        value = largest_pair(slide)
        return value, _makes(slide, 2 * value)

    best = value, joined = max(map(pair, options.values()))

    def cost(slide: Slide) -> Cost:
        if joined:
            return Cost(CostKind.NOT_JOINED, cells_of(slide.board, value), value)
        if board.cells.count(value) < 2 and not _makes(slide, value):  # the pair had to be made
            return Cost(CostKind.NOT_JOINED, cells_of(slide.board, value // 2), value // 2)
        return Cost(CostKind.APART, cells_of(slide.board, value), value)

    return {way: cost(slide) for way, slide in options.items() if pair(slide) < best}


def _danger(_: Board, options: Options) -> Costs:
    endings = {
        way: [tile for tile in slide.board.new_tiles() if tile.board.stuck]
        for way, slide in options.items()
    }
    fewest = min(map(len, endings.values()))
    return {
        way: Cost(CostKind.FATAL if tiles[1:] else CostKind.GAMBLE, [tiles[0].cell], tiles[0].value)
        for way, tiles in endings.items()
        if len(tiles) > fewest
    }


_CHECKS: dict[Habit, Callable[[Board, Options], Costs]] = {
    Habit.CORNER: _corner,
    Habit.ORDER: _order,
    Habit.PAIRS: _pairs,
    Habit.DANGER: _danger,
}
