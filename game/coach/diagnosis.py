"""Which habit's lapses cost a player most, over a whole game.

A move is a chance to show a habit when the coach's own choice keeps it, and a worse direction does
not. So nobody is blamed for what the coach would have done in their place.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct, field

from game import Board, Direction, Slide, Spawn
from game.coach import habits
from game.coach.habits import Habit

#: With a smaller top tile, any move will do.
_NOTABLE_TILE = 16
#: From this top tile on, a player is shown how long it sat in a corner.
_LARGE_TILE = 64
#: A move that gives up less than this share of the points to come is no lapse.
_NEGLIGIBLE = 0.005
#: No habit is named for less than this share of the game's score.
_LEAST_COST = 0.03
#: For each habit, so many of its costliest lapses are offered as the moment to show.
_LAPSES_OFFERED = 20


class _Measure(NamedTuple):
    fault: Callable[[Slide, Spawn], float]
    notable: float  #: a direction keeps the habit if it is less than this worse than the best
    #: Of the lapses that guessing would make, the share that is held against nobody. Players who
    #: have a habit lapse too, since each has their own idea of it.
    allowed: float


#: Nobody should give up an earlier habit for a later one, so each is judged only among the
#: directions that keep those before it.
_MEASURES = {
    Habit.DANGER: _Measure(lambda slide, spawn: habits.risk(slide.board, spawn), 0.05, 0.2),
    Habit.CORNER: _Measure(lambda slide, _: habits.steps_from_corner(slide.board), 1, 0.15),
    Habit.ORDER: _Measure(lambda slide, _: habits.disorder(slide.board), 25, 0.4),
    Habit.PAIRS: _Measure(lambda slide, _: -habits.pairing(slide), 6, 0.75),
}


class Lapse(Struct, frozen=True, forbid_unknown_fields=True):
    move: int  #: counted from 1
    keeping: list[Direction]  #: the directions that would have kept the habit
    cost: float


class Count(Struct, forbid_unknown_fields=True):
    kept: int = 0
    chances: int = 0
    guessed_lapses: float = 0  #: how many a player would make who picked at random

    def add(self, kept: bool, guessed_lapses: float = 0) -> None:
        self.kept += kept
        self.chances += 1
        self.guessed_lapses += guessed_lapses

    @property
    def share(self) -> float:
        return self.kept / self.chances if self.chances else 1


class Counts(Struct):
    cornered: Count = field(default_factory=Count)  #: the moves that left the top tile in a corner
    counts: dict[Habit, Count] = {}

    def evidence(self, habit: Habit) -> Count:
        """What a player is shown. For the corner, that is where the tile sat."""
        return self.cornered if habit is Habit.CORNER else self.counts.get(habit, Count())


class Tally(Counts, forbid_unknown_fields=True):
    """Filled in a move at a time."""

    lapses: dict[Habit, list[Lapse]] = {}

    def add(
        self,
        move: int,
        board: Board,
        spawn: Spawn,
        played: Direction,
        values: dict[Direction, float],
    ) -> None:
        """`values` are the points that the coach expects after each direction."""
        left = board.options()
        if board.top_tile >= _LARGE_TILE:
            self.cornered.add(not habits.steps_from_corner(left[played].board))
        if board.top_tile < _NOTABLE_TILE:
            return
        for habit, measure in _MEASURES.items():
            faults = {way: measure.fault(slide, spawn) for way, slide in left.items()}
            keeping = [way for way in left if faults[way] - min(faults.values()) < measure.notable]
            best = max(left, key=values.__getitem__)
            worse = [way for way in left if values[way] < (1 - _NEGLIGIBLE) * values[best]]
            lapsing = [way for way in worse if way not in keeping]
            if best in keeping and lapsing:
                count = self.counts.setdefault(habit, Count())
                count.add(played not in lapsing, len(lapsing) / len(left))
                if played in lapsing:
                    lapse = Lapse(move, keeping, values[best] - values[played])
                    self.lapses.setdefault(habit, []).append(lapse)
            # Order and pairs are built on the corner, so without it they are not judged.
            if played not in keeping or (habit is Habit.CORNER and faults[played]):
                return
            left = {way: left[way] for way in keeping}

    def costliest(self, score: int) -> Iterator[tuple[Habit, Lapse]]:
        """The worst lapses of the habit that cost most, and then those of the next."""
        for habit in sorted(self.lapses, key=self._cost, reverse=True):
            if self._cost(habit) >= _LEAST_COST * score:
                worst = sorted(self.lapses[habit], key=lambda lapse: -lapse.cost)
                yield from ((habit, lapse) for lapse in worst[:_LAPSES_OFFERED])

    def _cost(self, habit: Habit) -> float:
        """Of its lapses beyond those allowed, each at their mean cost."""
        costs = [lapse.cost for lapse in self.lapses[habit]]
        allowed = _MEASURES[habit].allowed * self.counts[habit].guessed_lapses
        return (len(costs) - allowed) * sum(costs) / len(costs)
