"""Which mistakes make good puzzles."""

from game import Board, Direction, Spawn
from game.coach import teaching
from game.coach.caveats import RISK_HORIZON
from game.coach.habits import Habit, risk
from game.coach.reasons import HABITS

#: Nobody could find a move by a point of less weight, such as lining up two 4s.
_LEAST_WEIGHT = 2.75
#: A board is past saving if even the best play is likelier than this to lose within a few moves.
_MOST_RISK = 0.1


def clear_idea(board: Board, spawn: Spawn, mistake: Direction, focus: Habit | None) -> Habit | None:
    """The habit that leads to the one right move, where a mistake was made. None if none does."""
    suggestion = teaching.suggest(board, spawn)
    if len(suggestion.right) > 1 or mistake in suggestion.right:
        return None
    reason = teaching.judge(board, spawn, mistake, focus).reason
    if reason.weight < _LEAST_WEIGHT or suggestion.reason.caveat:
        return None
    after = board.options()[suggestion.direction].board
    return HABITS[reason.kind] if risk(after, spawn, RISK_HORIZON) <= _MOST_RISK else None
