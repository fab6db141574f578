"""Which habit a whole game lacks.

A move is a chance to show a habit when some directions keep it and others do not. A player lacks
the habit if they take too few of those chances. docs/coach.md has how often that is right.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct, field

from game import Board, Direction, Slide, Spawn
from game.coach import habits, teaching
from game.coach.habits import Habit

#: With a smaller top tile, any move will do.
_LARGE_TILE = 64
#: A large tile can be stuck in the middle to the end, so the moment to show may lie earlier.
_SHOWN_TILE = 16
#: Smaller differences between two directions make no chance.
_NOTABLE_DISORDER, _NOTABLE_PAIR, _NOTABLE_RISK = 10, 8, 0.1
#: A player who takes less than this share of their chances lacks the habit. The others build on
#: the corner, so it comes first; the rest are in order of what they gain a model player.
_ENOUGH = {Habit.CORNER: 0.95, Habit.PAIRS: 0.42, Habit.ORDER: 0.82, Habit.DANGER: 0.95}
#: Fewer chances say nothing. A single needless risk can end a game, though.
_FEWEST_CHANCES = {Habit.CORNER: 15, Habit.PAIRS: 10, Habit.ORDER: 10, Habit.DANGER: 1}
#: Shares of a game with the largest tile in a corner. Between them, the chances taken decide.
_SELDOM_CORNERED, _MOSTLY_CORNERED = 0.15, 0.7
#: For each habit, so many of its worst lapses are kept for the coach to look at.
_LAPSES_KEPT = 20


class Lapse(Struct, frozen=True, forbid_unknown_fields=True):
    move: int  #: counted from 1
    powers: bytes  #: before it
    played: Direction
    keeping: list[Direction]  #: the directions that would have kept the habit
    weight: float


class Count(Struct, forbid_unknown_fields=True):
    kept: int = 0
    chances: int = 0

    def add(self, kept: bool) -> None:
        self.kept += kept
        self.chances += 1

    @property
    def share(self) -> float:
        return self.kept / self.chances if self.chances else 1


class Focus(NamedTuple):
    habit: Habit
    moment: Lapse  #: at which the coach's move would have kept it
    better: Direction  #: that move


class _Chance(NamedTuple):
    keeping: list[Direction]
    weight: float  #: of missing it, among others of its habit
    counts: bool = True  #: toward the share taken


class Tally(Struct, forbid_unknown_fields=True):
    """Filled in a move at a time."""

    cornered: Count = field(default_factory=Count)  #: the moves that left the top tile in a corner
    counts: dict[Habit, Count] = {}
    lapses: dict[Habit, list[Lapse]] = {}

    def add(self, move: int, board: Board, spawn: Spawn, played: Direction) -> None:
        options = board.options()
        if board.top_tile >= _LARGE_TILE:
            self.cornered.add(not habits.steps_from_corner(options[played].board))
        for habit, (keeping, weight, counts) in _chances(board, spawn, options, played).items():
            if counts:
                self.counts.setdefault(habit, Count()).add(played in keeping)
            if played not in keeping:
                lapse = Lapse(move, board.powers, played, keeping, weight)
                worst = sorted([*self.lapses.get(habit, []), lapse], key=lambda one: -one.weight)
                self.lapses[habit] = worst[:_LAPSES_KEPT]

    def evidence(self, habit: Habit) -> Count:
        """What a player is shown. For the corner, that is where the tile sat."""
        return self.cornered if habit is Habit.CORNER else self.counts.get(habit, Count())

    def lacks(self, habit: Habit) -> bool:
        count = self.counts.get(habit, Count())
        told = count.chances >= _FEWEST_CHANCES[habit]
        if habit is not Habit.CORNER:
            return told and count.share < _ENOUGH[habit]
        # A tile can be forced out of its corner for long, and one in the middle gives no chances.
        tries = told and count.share >= _ENOUGH[habit]
        return self.cornered.share < (_SELDOM_CORNERED if tries else _MOSTLY_CORNERED)

    def focus(self, spawn: Spawn) -> Focus | None:
        """The first lacking habit with a moment to show. A hint's move is never such a moment."""
        for habit in filter(self.lacks, _ENOUGH):
            for lapse in self.lapses.get(habit, []):
                verdict = teaching.judge(Board(lapse.powers), spawn, lapse.played)
                if not verdict.right and verdict.better in lapse.keeping:
                    return Focus(habit, lapse, verdict.better)
        return None


def _chances(
    board: Board, spawn: Spawn, options: dict[Direction, Slide], played: Direction
) -> dict[Habit, _Chance]:
    risks = {way: habits.risk(slide.board, spawn, 1) for way, slide in options.items()}
    found = {Habit.DANGER: _chance(risks, played, _NOTABLE_RISK)}
    large = board.top_tile >= _LARGE_TILE
    if board.top_tile >= _SHOWN_TILE:
        steps = {way: habits.steps_from_corner(slide.board) for way, slide in options.items()}
        if corner := _chance(steps, played, 1):
            # The plainest lapse pulls a large tile out of its corner, or fails to put it in one.
            vagueness = 1 + habits.steps_from_corner(board) + 8 * min(steps.values())
            counts = large and 0 in steps.values()
            found[Habit.CORNER] = _Chance(corner.keeping, board.top_tile / vagueness, counts)
    if large:
        # Nobody should give up the corner for the sake of order or a pair.
        rivals = {way: one for way, one in options.items() if not steps[way] or steps[played]}
        disorder = {way: habits.disorder(slide.board) for way, slide in rivals.items()}
        found[Habit.ORDER] = _chance(disorder, played, _NOTABLE_DISORDER)
        pairs = {way: habits.largest_pair(slide) for way, slide in rivals.items()}
        if max(pairs.values()) >= _NOTABLE_PAIR:
            found[Habit.PAIRS] = _chance({way: -pair for way, pair in pairs.items()}, played, 1)
    return {habit: chance for habit, chance in found.items() if chance}


def _chance(faults: Mapping[Direction, float], played: Direction, notable: float) -> _Chance | None:
    """None if no direction is notably worse than the best."""
    least = min(faults.values())
    keeping = [way for way, fault in faults.items() if fault - least < notable]
    return _Chance(keeping, faults[played] - least) if len(keeping) < len(faults) else None
