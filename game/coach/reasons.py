"""Why a move is good, in sentences that a player can check on the board.

A reason says what the move achieves. It goes on to warn of a move that could lose, and to admit
any habit that the move itself breaks. The words are in the catalogues, as `reason.*`.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from game import Board, Direction, Rules, Spawn
from game.coach.caveats import Caveat, caveat, speaks_for
from game.coach.contrasts import contrasts, danger
from game.coach.gains import Move, Point, gains
from game.coach.habits import Habit, risk
from game.coach.winning import soonest_wins

_KINDS = {
    Habit.CORNER: "takes_corner in_corner nears_corner opens_corner way_back fills_edge "
    "leaves_corner strays forces_out",
    Habit.ORDER: "beside in_order holds_still keeps_together traps leaves_gap",
    Habit.PAIRS: "wins wins_next joins chain more_room lines_up still_paired keeps_pair",
    Habit.DANGER: "ends_game ends_soon only_move",
}
#: The habit that each kind of reason is about. Only `general`, which finds none, is missing.
HABITS = {kind: habit for habit, kinds in _KINDS.items() for kind in kinds.split()}
_GENERAL, _SAFER = Point("general", {}), Point("safer", {})
#: The weight that a point gains if it sets the move apart from its closest rival.
_TELLING = 1.75
#: A hint would rather say that a move joins two 8s than that it keeps anything as it is.
_MOST_FOR_KEEPING = 3.9


class Reason(NamedTuple):
    better: Direction
    other: Direction  #: the move that it was compared with
    points: tuple[Point, ...]  #: in the order in which they are said; the last decides
    caveat: Caveat | None

    @property
    def kind(self) -> str:
        return self.points[-1].kind

    @property
    def weight(self) -> float:
        return self.points[-1].weight

    @property
    def marked(self) -> list[int]:
        """The cells of the tiles that it speaks of, before the move."""
        points = [*self.points, self.caveat.point] if self.caveat else self.points
        return sorted({cell for point in points for cell in point.cells})


def explain(board: Board, spawn: Spawn, way: Direction, rivals: Sequence[Direction]) -> Reason:
    """What a move achieves. The rivals are worse moves, the most tempting first."""
    move = Move(board, way)
    if win := _win(move):
        return win
    if len(board.directions) == 1:
        moved = frozenset(cell for cell, _ in move.slide.slides)
        return _reason(move, move, spawn, Point("only_move", {}, moved))
    found = [(point.weight, point, move) for point in gains(move)]
    warning, risky = None, move
    for rank, other in enumerate(Move(board, rival) for rival in rivals):
        if not rank:
            found += [(one.weight + _TELLING, one, move) for one in _own_gains(move, other)]
        spoiled = contrasts(move, other, spawn)
        found += [(min(one.weight, _MOST_FOR_KEEPING), one, other) for one in _gravest(spoiled)]
        # A risk on the next move but one is worth a warning only if that move is tempting.
        threat = None if warning else danger(move, other, spawn)
        if threat and (threat.kind == "ends_game" or not rank):
            warning, risky = threat, other
    if warning and not risk(move.after, spawn):  # otherwise the caveat speaks of danger
        lead = _weightiest([point for _, point, other in found if other is move]) or _SAFER
        return _reason(move, risky, spawn, lead, warning)
    _, point, other = max(found, key=lambda one: one[0], default=(0, _GENERAL, move))
    return _reason(move, other, spawn, point)


def compare(
    board: Board,
    spawn: Spawn,
    better: Direction,
    others: Sequence[Direction],
    habit: Habit | None = None,
) -> Reason:
    """Why `better` beats the first of the other moves that it visibly differs from.

    A difference in `habit` comes first, if there is one.
    """
    move = Move(board, better)
    if win := _win(move):
        return win
    for other in (Move(board, way) for way in others):
        own = _own_gains(move, other)
        found = own + contrasts(move, other, spawn)
        on_habit = [point for point in found if HABITS[point.kind] == habit]
        if not on_habit and (warning := danger(move, other, spawn)):
            lead = None if habit is Habit.DANGER else _weightiest(own or gains(move))
            return _against(move, other, spawn, lead or _SAFER, warning)
        if risk(move.after, spawn) > risk(other.after, spawn):
            found = gains(move)  # what a move merely keeps does not explain a gamble
        if point := _weightiest(_gravest(on_habit or found)):
            return _against(move, other, spawn, point)
    return _against(move, Move(board, others[0]), spawn, _GENERAL)


def _win(move: Move) -> Reason | None:
    """A move that wins needs no other reason, and no excuse."""
    if move.way not in soonest_wins(move.before):
        return None
    goal = Rules(move.before.size).goal
    kind = "wins" if move.after.top_tile == goal else "wins_next"
    point = Point(kind, {"goal": goal}, move.top_cells(), inf)
    return Reason(move.way, move.way, (point,), None)


def _reason(move: Move, other: Move, spawn: Spawn, *points: Point) -> Reason:
    return Reason(move.way, other.way, points, caveat(move, spawn, points[0]))


def _against(move: Move, other: Move, spawn: Spawn, *points: Point) -> Reason:
    """With a caveat only if it answers the case for the other move."""
    reason = _reason(move, other, spawn, *points)
    if reason.caveat and not speaks_for(reason.caveat, other, spawn):
        return reason._replace(caveat=None)
    return reason


def _weightiest(points: Sequence[Point]) -> Point | None:
    return max(points, key=lambda point: point.weight, default=None)


def _gravest(points: list[Point]) -> list[Point]:
    """Where the corner is at stake, nothing else is the reason."""
    for kind in ("leaves_corner", "takes_corner"):
        if grave := [point for point in points if point.kind == kind]:
            return grave
    return points


def _own_gains(better: Move, other: Move) -> list[Point]:
    """What the better move achieves, and the other neither matches nor outdoes."""
    shared = [(point.kind, point.facts) for point in gains(other)]

    def matched(point: Point) -> bool:
        match point.kind:
            case "lines_up" | "still_paired":
                return point.facts["tile"] in other.joined | other.pairs.keys()
            case "holds_still":
                return other.largest_moved <= better.largest_moved
            case "way_back" if not other.from_corner:
                return True
            case "takes_corner" | "in_corner" | "nears_corner":
                return other.from_corner <= better.from_corner
        return (point.kind, point.facts) in shared

    return [point for point in gains(better) if not matched(point)]
