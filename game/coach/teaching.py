"""The move that suits a person, and why.

The strongest move can be a poor one for a person: it may leave a board that only the coach knows
how to handle. So moves are valued here by what a fallible player would go on to score.
"""

from bisect import bisect
from functools import lru_cache
from math import log
from typing import NamedTuple

from game import Board, Direction, Spawn
from game.coach import model, reasons
from game.coach.advice import NETWORK_SIZE, Advice, advise
from game.coach.caveats import RISK_HORIZON
from game.coach.contrasts import pulls_from_corner
from game.coach.downgrading import downgraded
from game.coach.habits import Habit, risk
from game.coach.model import Evaluate
from game.coach.reasons import Reason
from game.coach.search import Search
from game.coach.winning import soonest_wins

#: What each pupil usually scores, and then the main network without search.
_USUAL_SCORES = (2_500, 6_500, 16_000, 90_000)
#: Whoever has made this tile can follow the strongest move.
_EXPERT_TILE = 4096
#: A hint is for a player who could get about this many times as far as their board shows.
_AMBITION = 2
#: Moves whose values differ by less than this share are equally good.
_AS_GOOD = 0.015
#: No hint adds this much to the chance of losing at once, unless the safer move only puts it off.
_LARGE_RISK = 0.25


class Suggestion(NamedTuple):
    board: Board
    direction: Direction
    as_good: frozenset[Direction]  #: with `direction` itself
    reason: Reason
    strongest: Advice

    @property
    def right(self) -> frozenset[Direction]:
        """The moves that nobody is marked down for."""
        return self.as_good | {self.strongest.direction}

    @property
    def rough(self) -> bool:
        """Whether it is only a guess, because no network knows this size."""
        return not self.strongest.by_network and not soonest_wins(self.board)


class Verdict(NamedTuple):
    right: bool
    better: Direction
    reason: Reason


def points_behind(board: Board) -> int:
    """About what it scores to build these tiles."""
    # A tile of 2**n is scored at each of its n - 1 doublings, less one where it began as 4s.
    return round(sum((power - 1.5) * 2**power for power in board.powers if power > 1))


def values_for(usual_score: int, board: Board, spawn: Spawn, depth: int) -> dict[Direction, float]:
    """The points to come after each direction, for a player who usually scores so much."""
    return Search(_evaluator(usual_score), spawn).values(downgraded(board.powers), depth)


def _evaluator(usual_score: int) -> Evaluate:
    """A blend of the two networks whose players score nearest to this."""
    networks = [*model.pupils(), model.shipped()]
    above = min(max(bisect(_USUAL_SCORES, usual_score), 1), len(networks) - 1)
    low, high = _USUAL_SCORES[above - 1 : above + 1]
    share = log(min(max(usual_score, low), high) / low) / log(high / low)
    weaker, stronger = networks[above - 1].evaluate, networks[above].evaluate
    if not share:
        return weaker
    return lambda powers: (1 - share) * weaker(powers) + share * stronger(powers)


@lru_cache(maxsize=64)
def suggest(board: Board, spawn: Spawn) -> Suggestion:
    """The move to show a person, on a board that is not stuck. It depends on the board alone."""
    strongest = advise(board, spawn)
    values = strongest.values
    if winning := soonest_wins(board):
        # Every way to win is right, and nothing else is.
        direction = max(winning, key=values.__getitem__)
        reason = reasons.explain(board, spawn, direction, [])
        strongest = strongest._replace(direction=direction)
        return Suggestion(board, direction, frozenset(winning), reason, strongest)
    if board.size == NETWORK_SIZE and board.top_tile < _EXPERT_TILE:
        usual_score = max(_AMBITION * points_behind(board), _USUAL_SCORES[1])
        values = _without_needless_risk(board, spawn, values_for(usual_score, board, spawn, 2))
        values = _keeping_the_corner(board, spawn, values)
    best = max(values.values())
    margin = _AS_GOOD * best if strongest.by_network else 0
    as_good = frozenset(way for way, value in values.items() if value >= best - margin)
    agreed = strongest.direction in as_good
    direction = strongest.direction if agreed else max(values, key=values.__getitem__)
    # The reason should be about the most tempting move that is really worse.
    others = sorted(strongest.values.keys() - {direction})
    others.sort(key=lambda way: (way in as_good, -strongest.values[way]))
    reason = reasons.explain(board, spawn, direction, others)
    return Suggestion(board, direction, as_good, reason, strongest)


def _without_needless_risk(
    board: Board, spawn: Spawn, values: dict[Direction, float]
) -> dict[Direction, float]:
    """Without a move if another is far safer now, and no less safe a few moves on."""
    after = {way: slide.board for way, slide in board.options().items()}

    def needless(way: Direction) -> bool:
        return any(
            risk(after[way], spawn) >= risk(other, spawn) + _LARGE_RISK
            and risk(after[way], spawn, RISK_HORIZON) >= risk(other, spawn, RISK_HORIZON)
            for other in after.values()
        )

    return {way: value for way, value in values.items() if not needless(way)}


def _keeping_the_corner(
    board: Board, spawn: Spawn, values: dict[Direction, float]
) -> dict[Direction, float]:
    """Without the moves that give up the corner, unless one of them is safer than all the rest."""
    after = {way: slide.board for way in values if (slide := board.slide(way))}
    keeping = [way for way in values if not pulls_from_corner(board, after[way])]
    if len(keeping) in (0, len(values)):
        return values
    risks = {way: risk(after[way], spawn, more_moves=1) for way in values}
    if min(risks[way] for way in keeping) > min(risks.values()):
        return values
    return {way: values[way] for way in keeping}


def judge(board: Board, spawn: Spawn, played: Direction, habit: Habit | None = None) -> Verdict:
    """Whether a move that changes the board is as good as the coach's, and why.

    The reason for a right move is about that move, and holds nothing against it. A reason
    about `habit` comes first.
    """
    suggestion = suggest(board, spawn)
    values, right = suggestion.strongest.values, suggestion.right
    if played in right:
        worse = sorted(values.keys() - right, key=lambda way: (-values[way], way))
        compared = (reasons.compare(board, spawn, played, [way], habit) for way in worse if habit)
        found = [one for one in compared if reasons.HABITS.get(one.kind) == habit]
        found = found or [reasons.explain(board, spawn, played, worse)]
        reason = max(found, key=lambda one: one.weight)
        return Verdict(True, suggestion.direction, reason._replace(caveat=None))
    reason = reasons.compare(board, spawn, suggestion.direction, [played], habit)
    return Verdict(False, suggestion.direction, reason)
