"""Expectimax: the worth of each direction, averaged over the tiles that may appear."""

from game import Board, Direction, Spawn
from game.coach.model import Evaluate
from game.engine.rules import FOURS_IN_TEN
from game.engine.slide import slide_powers

_DIRECTIONS = tuple(Direction)


class Search:
    """Depth is in plies: 1 looks at each slide, 2 also at every new tile and reply, and so on."""

    def __init__(self, evaluate: Evaluate, spawn: Spawn) -> None:
        self._evaluate = evaluate
        self._tiles = ((b"\1", 10 - FOURS_IN_TEN[spawn]), (b"\2", FOURS_IN_TEN[spawn]))
        self._known: dict[int, dict[bytes, float]] = {}

    @property
    def evaluated(self) -> int:
        """How many different boards have been given to `evaluate`."""
        return len(self._known.get(1, ()))

    def values(self, powers: bytes, depth: int) -> dict[Direction, float]:
        """The points to come after each direction that changes the board."""
        return {
            direction: moved[3] + self._after_slide(moved[0], depth)
            for direction in _DIRECTIONS
            if (moved := slide_powers(powers, direction))
        }

    def mean_values(self, views: list[bytes], depth: int) -> dict[Direction, float]:
        """The mean of `values` over boards that stand for the same position."""
        each = [self.values(powers, depth) for powers in views]
        return {way: sum(values[way] for values in each) / len(each) for way in each[0]}

    def _after_slide(self, powers: bytes, depth: int) -> float:
        known = self._known.setdefault(depth, {})
        if (value := known.get(powers)) is None:
            value = self._leaf(powers) if depth == 1 else self._average(powers, depth)
            known[powers] = value
        return value

    def _leaf(self, powers: bytes) -> float:
        """`evaluate` assumes that the game goes on. The chance that it does is known exactly."""
        value = max(self._evaluate(powers), 1)  # always better than the end, which is 0
        if powers.count(0) > 1:
            return value
        alive = (odds for tile, odds in self._tiles if not Board(powers.replace(b"\0", tile)).stuck)
        return value * sum(alive) / 10

    def _average(self, powers: bytes, depth: int) -> float:
        total = 0.0
        cell = powers.find(0)
        while cell >= 0:
            for tile, chance in self._tiles:
                spawned = powers[:cell] + tile + powers[cell + 1 :]
                best = 0.0
                for direction in _DIRECTIONS:
                    if moved := slide_powers(spawned, direction):
                        value = moved[3] + self._after_slide(moved[0], depth - 1)
                        if value > best:
                            best = value
                total += chance * best
            cell = powers.find(0, cell + 1)
        return total / (10 * powers.count(0))
