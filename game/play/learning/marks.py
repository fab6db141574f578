"""Which tiles a reason speaks of, so that a board can point them out."""

from game import Board, Slide
from game.coach.reasons import Reason


def marked_cells(board: Board, reason: Reason) -> list[int]:
    """Where those tiles are before the move. A reason about the whole board marks none."""
    slide = board.slide(reason.better)
    if not slide:
        return []
    goes_to, spoken_of = dict(slide.slides), _cells_after(slide, reason)
    tiles = [cell for cell, value in enumerate(board.cells) if value]
    return [cell for cell in tiles if goes_to.get(cell, cell) in spoken_of]


def _cells_after(slide: Slide, reason: Reason) -> set[int]:
    after, tile = slide.board, reason.facts.get("tile", 0)
    match reason.kind:
        case "joins":
            return {cell for cell, value in slide.merges if value == 2 * tile}
        case "more_room":
            return {cell for cell, _ in slide.merges}
        case "lines_up" | "keeps_together":
            return _side_by_side(after, tile, reason.facts.get("second", tile))
        case "more_pairs":
            return {cell for value in after.cells for cell in _side_by_side(after, value, value)}
        case _:  # the others name the top tile, or none
            return {cell for cell, value in enumerate(after.cells) if tile and value >= tile}


def _side_by_side(board: Board, one: int, other: int) -> set[int]:
    """The cells in which these two values share a side."""
    cells, size = board.cells, board.size
    across = [(cell, cell + 1) for cell in range(len(cells)) if (cell + 1) % size]
    down = [(cell, cell + size) for cell in range(len(cells) - size)]
    pairs = [(a, b) for a, b in across + down if {cells[a], cells[b]} == {one, other}]
    return {cell for pair in pairs for cell in pair}
