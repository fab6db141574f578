"""Judging a game: a quick look at every move, then a close look at the most suspect ones.

Costs and prospects are estimates in points, on the scale of the player whose game it is.
"""

from collections import Counter
from enum import StrEnum
from statistics import mean

from msgspec import Struct

from game import Board, Direction, Position, Spawn
from game.coach import model, reasons, teaching
from game.coach.downgrading import downgraded
from game.coach.search import Search

#: Stored with each review. Coach 1 valued every move by the main network.
COACH = 2
MISTAKES = 5
_SUSPECTS = 40
#: The costliest mistakes tend to come together at the end. So after this many of them, the list
#: goes on with some that are so many moves apart from the rest, where the trouble began.
_COSTLIEST, _APART = 3, 12
_CHART_POINTS = 200
#: With this few empty cells, one ply can miss the end of the game.
_TIGHT = 2
#: Costs as shares of the player's usual score. Anything under a slip is not listed.
_SLIP, _MISTAKE, _BLUNDER = 0.01, 0.06, 0.2
#: A mistake that the coach cannot explain teaches little, so it must cost this much to be listed.
_UNEXPLAINED = 0.15
#: The costliest moves are also the most overestimated. Played out by the model players that
#: tuning used, they were worth this share of their estimate.
_REALISED = 0.75
_LOWEST_SCALE = 1000


class Grade(StrEnum):
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    move: int  #: counted from 1
    board: list[list[int]]  #: before it
    played: Direction
    better: Direction
    cost: int


class Suspect(Struct, frozen=True, forbid_unknown_fields=True):
    move: int
    powers: bytes
    played: Direction
    cost: float  #: at a quick look
    prospects: int


class Review(Struct, forbid_unknown_fields=True):
    """Filled in a step at a time, so that it can be stored half done and taken up again."""

    moves: int
    coach: int = 1
    usual_score: int = 0  #: of such a player, going by this game
    seen: int = 0
    judged: int = 0  #: coach 1 passed over boards with very large tiles
    lost: float = 0  #: by the main network, the cost of the moves played
    at_stake: float = 0  #: what picking at random on the same boards would have cost
    chart: list[tuple[int, int]] = []  #: (move, expected final score)
    suspects: list[Suspect] = []  #: yet to be looked at closely, the costliest first
    confirmed: list[Mistake] = []  #: by that close look
    mistakes: list[Mistake] = []  #: those worth listing, the costliest first
    habits: dict[str, int] = {}  #: what each habit has cost

    @classmethod
    def of_game_ending_in(cls, end: Position) -> "Review":
        usual_score = max(end.score, teaching.points_behind(end.board), _LOWEST_SCALE)
        return cls(end.moves, COACH, usual_score)

    @property
    def done(self) -> bool:
        return self.seen == self.moves and not self.suspects

    @property
    def progress(self) -> float:
        """From 0 to 1. A close look takes about as long as twenty quick ones."""
        left = self.moves - self.seen
        left += 20 * (_SUSPECTS if left else len(self.suspects))
        return 1 - left / (self.moves + 20 * _SUSPECTS)

    @property
    def accuracy(self) -> float | None:
        """100 for the coach's choices, 0 for no better than chance. None if nothing was judged."""
        if not self.at_stake:
            return None
        return round(100 * max(0, 1 - self.lost / self.at_stake), 1)

    @property
    def costliest_habit(self) -> str | None:
        return Counter(self.habits).most_common(1)[0][0] if self.habits else None

    def grade(self, mistake: Mistake) -> Grade:
        if self.coach < COACH:  # its costs are on no player's scale
            return Grade.MISTAKE
        share = mistake.cost / self.usual_score
        return (
            Grade.BLUNDER
            if share >= _BLUNDER
            else Grade.MISTAKE
            if share >= _MISTAKE
            else Grade.SLIP
        )

    def add(self, board: Board, score: int, spawn: Spawn, played: Direction) -> None:
        """Take a quick look at the next move, given the board and score before it."""
        self.seen += 1
        self.judged += 1
        strongest = _strongest_values(board, spawn, played)
        self.lost += max(strongest.values()) - strongest[played]
        self.at_stake += max(strongest.values()) - sum(strongest.values()) / len(strongest)

        values = teaching.values_for(self.usual_score, board, spawn, depth=1)
        prospects = round(score + values[played])
        if (self.seen - 1) % -(-self.moves // _CHART_POINTS) == 0 or self.seen == self.moves:
            self.chart.append((self.seen, prospects))
        cost = max(values.values()) - values[played]
        if cost >= _SLIP * self.usual_score:
            self.suspects.append(Suspect(self.seen, board.powers, played, cost, prospects))
            self.suspects.sort(key=lambda suspect: -suspect.cost)
            del self.suspects[_SUSPECTS:]

    def examine_suspect(self, spawn: Spawn) -> None:
        """Take a close look at the next suspect, once every move has had a quick one."""
        self._examine(self.suspects.pop(0), spawn)
        if not self.suspects:
            self.confirmed = []

    def _examine(self, suspect: Suspect, spawn: Spawn) -> None:
        board, played = Board(suspect.powers), suspect.played
        verdict = teaching.judge(board, spawn, played)
        if verdict.right:
            return
        cost = self._cost(board, spawn, verdict.better, played)
        least = _UNEXPLAINED if verdict.reason.kind == "general" else _SLIP
        if cost < least * self.usual_score:
            return
        cost = round(cost * _REALISED)
        if habit := reasons.HABITS.get(verdict.reason.kind):
            self.habits[habit] = self.habits.get(habit, 0) + cost
        self.confirmed.append(Mistake(suspect.move, board.rows, played, verdict.better, cost))
        self.mistakes = _worth_listing(self.confirmed)
        self.chart = sorted((dict(self.chart) | {suspect.move: suspect.prospects}).items())

    def _cost(self, board: Board, spawn: Spawn, better: Direction, played: Direction) -> int:
        """The mean of three estimates. Picking the costliest moves by one would pick its errors."""
        quick, close = (teaching.values_for(self.usual_score, board, spawn, n) for n in (1, 2))
        strongest = teaching.suggest(board, spawn).strongest.values
        to_own_scale = close[better] / max(*strongest.values(), 1)
        scaled = {way: value * to_own_scale for way, value in strongest.items()}
        return round(mean(values[better] - values[played] for values in (quick, close, scaled)))


def _worth_listing(mistakes: list[Mistake]) -> list[Mistake]:
    listed: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda one: -one.cost):
        apart = all(abs(mistake.move - one.move) > _APART for one in listed)
        if apart or len(listed) < _COSTLIEST:
            listed.append(mistake)
    return listed[:MISTAKES]


def _strongest_values(board: Board, spawn: Spawn, played: Direction) -> dict[Direction, float]:
    """Two plies, unless one already agrees with the player on a board with room."""
    search, powers = Search(model.shipped().evaluate, spawn), downgraded(board.powers)
    values = search.values(powers, 1)
    if values[played] == max(values.values()) and powers.count(0) > _TIGHT:
        return values
    return search.values(powers, 2)
