"""Which tiles a reason speaks of, so that a board can point them out."""

from game import Board
from game.coach.reasons import Reason


def marked_cells(board: Board, reason: Reason) -> list[int]:
    """Where those tiles are before the move."""
    points = [*reason.points, reason.caveat.point] if reason.caveat else reason.points
    return [cell for cell in range(len(board.powers)) if any(cell in one.cells for one in points)]
