"""What one move spoils and a better one does not. Each sentence names both moves."""

from collections.abc import Iterator
from math import inf

from game import Board, Spawn
from game.coach.gains import (
    LARGE_TILE,
    NOTABLE_TILE,
    Move,
    Point,
    pairs,
    power,
    side_by_side,
    steps,
)
from game.coach.grid import threes
from game.coach.habits import risk, steps_from_corner

#: A smaller difference in the chance of losing is not worth a sentence.
_NOTABLE_RISK = 0.03


def pulls_from_corner(before: Board, after: Board) -> bool:
    cornered = before.top_tile >= LARGE_TILE and not steps_from_corner(before)
    return cornered and steps_from_corner(after) > 0


def danger(better: Move, other: Move, spawn: Spawn) -> Point | None:
    safer, riskier = (risk(one.after, spawn) for one in (better, other))
    if riskier > safer:
        return Point("ends_game", {"tenths": round(10 * riskier)}, weight=inf)
    safer, riskier = (risk(one.after, spawn, 1) for one in (better, other))
    if riskier > safer + _NOTABLE_RISK:
        return Point("ends_soon", {"percent": round(100 * riskier)}, weight=inf)
    return None


def contrasts(better: Move, other: Move, spawn: Spawn) -> list[Point]:
    return [*_corner(better, other, spawn), *_parted(better, other), *_upset(better, other)]


def _corner(better: Move, other: Move, spawn: Spawn) -> Iterator[Point]:
    tile, cells = better.after.top_tile, better.top_cells()
    if tile < LARGE_TILE:
        return
    same_top = tile == other.after.top_tile == better.before.top_tile
    if better.from_corner < other.from_corner:
        if same_top and not better.from_corner and pulls_from_corner(other.before, other.after):
            yield Point("leaves_corner", {"tile": tile}, cells, 2.9)
        else:
            yield Point("strays", {}, cells, 1)
    elif same_top and not better.from_corner:
        loose = _can_be_forced_out(other.after, spawn)
        if loose and not _can_be_forced_out(better.after, spawn):
            yield Point("forces_out", {"tile": tile}, cells, 3.25)


def _can_be_forced_out(after: Board, spawn: Spawn) -> bool:
    """Whether some new tile leaves only moves that pull the largest tile out of its corner."""
    return any(
        all(pulls_from_corner(after, slide.board) for slide in replies.values())
        for tile in after.new_tiles(spawn)
        if (replies := tile.board.options())
    )


def _parted(better: Move, other: Move) -> Iterator[Point]:
    for tile in (pairs(better.before).keys() & better.pairs.keys()) - other.pairs.keys():
        if tile not in other.joined:
            cells = better.origins(better.pairs[tile])
            yield Point("keeps_pair", {"tile": tile}, cells, power(tile) - 1)
    for step in (steps(better.before).keys() & better.steps.keys()) - other.steps.keys():
        if parts(other, *step):
            facts, cells = {"tile": step[0], "second": step[1]}, better.origins(better.steps[step])
            yield Point("keeps_together", facts, cells, power(step[1]) - 3)


def parts(move: Move, tile: int, second: int) -> bool:
    """Whether it leaves both values on the board, joining neither, and nowhere side by side."""
    return not move.joined & {tile, second} and not side_by_side(move.after, tile, second)


def _trapped(board: Board) -> dict[int, range]:
    """For each value that lies between two much larger tiles, the cells of all three."""
    values, found = board.cells, {}
    for cells in threes(board.size):
        one, small, other = (values[cell] for cell in cells)
        if small and min(one, other) >= max(4 * small, 2 * NOTABLE_TILE):
            found[small] = cells
    return found


def _upset(better: Move, other: Move) -> Iterator[Point]:
    if not _trapped(better.after):
        for tile, cells in _trapped(other.after).items():
            yield Point("traps", {"tile": tile}, other.origins(cells), 2.5)
    top = better.after.top_tile
    exposed = top == other.after.top_tile >= LARGE_TILE and side_by_side(other.after, top, 0)
    if exposed and not side_by_side(better.after, top, 0):
        yield Point("leaves_gap", {"tile": top}, better.top_cells(), 1.2)
