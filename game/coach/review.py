"""Judging a game: a quick look at every move, then a close look at the ending and the suspects.

Costs and prospects are estimates in points, on the scale of the player whose game it is.
"""

from enum import StrEnum
from statistics import fmean

from msgspec import Struct, field

from game import Board, Direction, Position, Spawn
from game.coach import model, reasons, teaching
from game.coach.diagnosis import Tally
from game.coach.downgrading import downgraded
from game.coach.habits import Habit
from game.coach.search import Search
from game.coach.winning import soonest_wins

#: Stored with each review. One by an earlier coach is worked out again.
COACH = 4
MISTAKES = 5
#: How many of the costliest moves get a close look, and how many of the last.
_SUSPECTS, _ENDING = 40, 40
#: The costliest mistakes tend to come together at the end. So after this many of them, the list
#: goes on with some that are so many moves apart from the rest, where the trouble began.
_COSTLIEST, _APART = 3, 12
#: Mistakes this close together are one moment.
_NEIGHBOURING = 3
_CHART_POINTS = 200
#: Costs as shares of the player's usual score. Anything under a slip is not worth listing.
_SLIP, _MISTAKE, _BLUNDER = 0.0075, 0.06, 0.2
#: A mistake that the coach cannot explain teaches little, so it must cost this much to be listed.
_UNEXPLAINED = 0.11
#: A move is blamed for the end only if it gave up this share of the points that were to come.
_DECISIVE = 0.08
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


class Turn(Struct, frozen=True, forbid_unknown_fields=True):
    """A move, after a quick look."""

    move: int
    board: Board
    played: Direction
    cost: float
    prospects: int  #: the final score to expect after it


class Review(Struct, forbid_unknown_fields=True):
    """Filled in by `add` for each move, and then by `conclude`."""

    moves: int
    coach: int
    usual_score: int  #: of such a player, going by this game
    judged: int = 0  #: the moves added so far
    turns: list[Turn] = []  #: those moves, until the review is concluded
    tally: Tally = field(default_factory=Tally)
    lost: float = 0  #: by the main network at one ply, the cost of the moves played
    at_stake: float = 0  #: what picking at random on the same boards would have cost
    chart: list[tuple[int, int]] = []  #: (move, expected final score)
    mistakes: list[Mistake] = []  #: the costliest first
    turning_point: int | None = None  #: the move, among the mistakes, that lost the game
    focus: Habit | None = None  #: the habit whose lapses cost most
    moment: int | None = None  #: the move, among the mistakes, that shows that best

    @classmethod
    def of_game_ending_in(cls, end: Position) -> "Review":
        usual_score = max(end.score, teaching.points_behind(end.board), _LOWEST_SCALE)
        return cls(end.moves, COACH, usual_score)

    @property
    def accuracy(self) -> float | None:
        """100 for the network's choices, 0 for guessing. None if no move made a difference."""
        return round(100 * max(0, 1 - self.lost / self.at_stake), 1) if self.at_stake else None

    def grade(self, mistake: Mistake) -> Grade:
        share = mistake.cost / self.usual_score
        if share >= _BLUNDER:
            return Grade.BLUNDER
        return Grade.MISTAKE if share >= _MISTAKE else Grade.SLIP

    def focus_shown_by(self, mistake: Mistake) -> Habit | None:
        return self.focus if mistake.move == self.moment else None

    def add(self, board: Board, score: int, spawn: Spawn, played: Direction) -> None:
        """Take a quick look at the next move, given the board and score before it."""
        self.judged += 1
        strongest = Search(model.shipped().evaluate, spawn).values(downgraded(board.powers), 1)
        self.lost += max(strongest.values()) - strongest[played]
        self.at_stake += max(strongest.values()) - fmean(strongest.values())

        values = teaching.values_for(self.usual_score, board, spawn, depth=1)
        cost, prospects = max(values.values()) - values[played], round(score + values[played])
        self.turns.append(Turn(self.judged, board, played, cost, prospects))
        if not soonest_wins(board):  # a win comes before any habit
            self.tally.add(self.judged, board, spawn, played, values)

    def conclude(self, spawn: Spawn) -> None:
        """Take the close looks, once every move has had a quick one."""
        musts = []
        if lost := self._turning_point(spawn):
            self.turning_point = lost.move
            musts.append(lost)
        if diagnosis := self.diagnose(spawn):
            self.focus, moment = diagnosis
            self.moment = moment.move
            musts.append(moment)
        if passed_up := self._win_passed_up(spawn):
            musts.append(passed_up)
        self.mistakes = _worth_listing(musts, self._confirmed_suspects(spawn))
        self.chart = _chart(self.turns, self.mistakes)
        self.turns, self.tally.lapses = [], {}

    def diagnose(self, spawn: Spawn) -> tuple[Habit, Mistake] | None:
        """The costliest habit, with a mistake that is about it and cost something."""
        for habit, lapse in self.tally.costliest(self.usual_score):
            turn = self.turns[lapse.move - 1]
            right, better, reason = teaching.judge(turn.board, spawn, turn.played, habit)
            if not right and better in lapse.keeping and reasons.HABITS.get(reason.kind) is habit:
                mistake = self._mistake(turn, spawn, better)
                if mistake.cost >= _SLIP * self.usual_score:
                    return habit, mistake
        return None

    def _turning_point(self, spawn: Spawn) -> Mistake | None:
        """The wrong move of the ending that gave up most for good, by a hint's search."""
        found, greatest_loss, best_later = None, 0.0, 0.0
        for turn in reversed(self.turns[-_ENDING:]):
            hint = teaching.suggest(turn.board, spawn)
            values = hint.strongest.values
            # A gamble that came off, or a slip that was mended, did not lose the game.
            loss = values[hint.direction] - max(values[turn.played], best_later)
            decisive = loss > max(greatest_loss, _DECISIVE * values[hint.direction])
            if decisive and turn.played not in hint.right:
                found, greatest_loss = self._mistake(turn, spawn, hint.direction), loss
            best_later = max(best_later, *values.values())
        # If even that cost next to nothing, the game had been lost before.
        return found if found and found.cost >= _SLIP * self.usual_score else None

    def _win_passed_up(self, spawn: Spawn) -> Mistake | None:
        for turn in self.turns:
            if soonest_wins(turn.board):
                verdict = teaching.judge(turn.board, spawn, turn.played)
                if not verdict.right:
                    return self._mistake(turn, spawn, verdict.better)
        return None

    def _confirmed_suspects(self, spawn: Spawn) -> list[Mistake]:
        confirmed = []
        for turn in sorted(self.turns, key=lambda turn: -turn.cost)[:_SUSPECTS]:
            verdict = teaching.judge(turn.board, spawn, turn.played)
            if not verdict.right:
                mistake = self._mistake(turn, spawn, verdict.better)
                least = _SLIP if verdict.reason.kind in reasons.HABITS else _UNEXPLAINED
                if mistake.cost >= least * self.usual_score:
                    confirmed.append(mistake)
        return confirmed

    def _mistake(self, turn: Turn, spawn: Spawn, better: Direction) -> Mistake:
        """Its cost is a mean of three estimates: picking the worst by one would pick its errors."""
        board, played = turn.board, turn.played
        quick, close = (teaching.values_for(self.usual_score, board, spawn, n) for n in (1, 2))
        strongest = teaching.suggest(board, spawn).strongest.values
        to_own_scale = close[better] / max(*strongest.values(), 1)
        scaled = {way: value * to_own_scale for way, value in strongest.items()}
        cost = fmean(values[better] - values[played] for values in (quick, close, scaled))
        return Mistake(turn.move, board.rows, played, better, max(0, round(cost * _REALISED)))


def _worth_listing(musts: list[Mistake], others: list[Mistake]) -> list[Mistake]:
    listed = list({mistake.move: mistake for mistake in musts}.values())
    for mistake in sorted(others, key=lambda one: -one.cost):
        gap = _NEIGHBOURING if len(listed) < len(musts) + _COSTLIEST else _APART
        if len(listed) < MISTAKES and all(abs(mistake.move - one.move) > gap for one in listed):
            listed.append(mistake)
    return sorted(listed, key=lambda one: -one.cost)


def _chart(turns: list[Turn], mistakes: list[Mistake]) -> list[tuple[int, int]]:
    evenly = range(1, len(turns), len(turns) // _CHART_POINTS + 1)
    shown = {*evenly, len(turns), *(mistake.move for mistake in mistakes)}
    return [(turn.move, turn.prospects) for turn in turns if turn.move in shown]
