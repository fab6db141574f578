"""The habit that an advised move breaks, and why it may."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game import Board, Spawn
from game.coach.contrasts import parts, pulls_from_corner
from game.coach.gains import LARGE_TILE, Move, Point, can_take_corner, pairs, side_by_side, steps
from game.coach.grid import cells_of
from game.coach.habits import risk, steps_from_corner

#: A move that could lose at once is compared with the others over so many more moves.
RISK_HORIZON = 3


class Caveat(NamedTuple):
    """Its words are `caveat.<kind of point>` and `excuse.<excuse>` in the catalogues."""

    point: Point
    excuse: str


class _Rule(NamedTuple):
    """What a habit asks for on one board."""

    point: Point  #: that admits breaking it
    broken_by: Callable[[Move], bool]
    restored_on: Callable[[Board], bool]


def caveat(move: Move, spawn: Spawn, said: Point) -> Caveat | None:
    """The gravest that applies to a move, of which this has been said already."""
    board = move.before
    if chance := risk(move.after, spawn):
        return Caveat(Point("risks", {"tenths": round(10 * chance)}), _excuse_risk(move, spawn))
    for rule in _rules(board):
        if rule.broken_by(move):
            return Caveat(rule.point, _excuse(move, rule, spawn))
    ready = pairs(board)
    tile = max(ready, default=0)
    if tile >= LARGE_TILE and tile not in move.joined and said.facts.get("tile") != tile:
        return Caveat(Point("waits", {"tile": tile}, frozenset(ready[tile])), "lined_up")
    return None


def speaks_for(admitted: Caveat, other: Move, spawn: Spawn) -> bool:
    """Whether another move is plainly better on that point: safe, in a corner, or joining."""
    if risk(other.after, spawn):
        return False
    if admitted.point.kind in ("corner", "no_corner"):
        return not other.from_corner
    return admitted.point.kind == "risks" or admitted.point.facts["tile"] in other.joined


def _rules(board: Board) -> Iterator[_Rule]:
    """The gravest first."""
    if board.top_tile < LARGE_TILE:
        return
    top = frozenset(cells_of(board, board.top_tile))
    if not steps_from_corner(board) or can_take_corner(board):
        yield _Rule(
            Point("no_corner" if steps_from_corner(board) else "corner", {}, top),
            lambda move: move.from_corner > 0,
            lambda then: not steps_from_corner(then),
        )
    ready = pairs(board)
    if (tile := max(ready, default=0)) >= LARGE_TILE:
        yield _Rule(
            Point("pair", {"tile": tile}, frozenset(ready[tile])),
            lambda move: tile not in move.joined and tile not in move.pairs,
            lambda then: tile in pairs(then),
        )
    together = steps(board)
    first, second = max(together, default=(0, 0))
    if first == board.top_tile and second >= LARGE_TILE:
        yield _Rule(
            Point("order", {"tile": first, "second": second}, frozenset(together[first, second])),
            lambda move: parts(move, first, second),
            lambda then: side_by_side(then, first, second),
        )


def _excuse_risk(move: Move, spawn: Spawn) -> str:
    boards = (slide.board for slide in move.before.options().values())
    safer = [one for one in boards if risk(one, spawn) < risk(move.after, spawn)]
    if not safer:
        return "no_safer"
    own = risk(move.after, spawn, RISK_HORIZON)
    return "delays" if all(risk(one, spawn, RISK_HORIZON) > own for one in safer) else "points"


def _excuse(move: Move, rule: _Rule, spawn: Spawn) -> str:
    """What is wrong with the moves that would keep the rule, or else why breaking it is cheap."""
    board = move.before
    keeping = [one for way in board.directions if not rule.broken_by(one := Move(board, way))]
    if not keeping:
        return "forced"
    own = risk(move.after, spawn, 1)
    safe = [one for one in keeping if risk(one.after, spawn, 1) <= own]
    if not safe:
        return "riskier"
    if not move.from_corner and all(pulls_from_corner(board, one.after) for one in safe):
        return "corner" if safe == keeping else "both"
    restored = any(rule.restored_on(slide.board) for slide in move.after.options().values())
    return "mends" if restored else "points"
