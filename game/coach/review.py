"""Judging a game: a quick look at every move, then a close look at the most suspect ones.

Costs and prospects are estimates in points, on the scale of the player whose game it is.
"""

from enum import StrEnum
from statistics import mean

from msgspec import Struct, field

from game import Board, Direction, Position, Spawn
from game.coach import model, reasons, teaching
from game.coach.diagnosis import Lapse, Tally
from game.coach.downgrading import downgraded
from game.coach.habits import Habit, risk
from game.coach.search import Search

#: Stored with each review. One by an earlier coach is worked out again.
COACH = 3
MISTAKES = 5
_SUSPECTS = 40
#: The costliest mistakes tend to come together at the end. So after this many of them, the list
#: goes on with some that are so many moves apart from the rest, where the trouble began.
_COSTLIEST, _APART = 3, 12
#: Mistakes this close together are one moment.
_NEIGHBOURING = 3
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
    """Filled in by `add` for each move, and then by `examine_suspect` until it is `done`."""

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
    examined: float = 0  #: the quick look's cost of the suspects that have had a close one
    excused: float = 0  #: and of those among them that were its hint, or the strongest move
    habits: dict[str, int] = {}  #: only coach 2 filled this in
    tally: Tally = field(default_factory=Tally)
    focus: Habit | None = None  #: the habit that would gain this player most
    moment: int = 0  #: the move, among the mistakes, that shows that best

    @classmethod
    def of_game_ending_in(cls, end: Position) -> "Review":
        usual_score = max(end.score, teaching.points_behind(end.board), _LOWEST_SCALE)
        return cls(end.moves, COACH, usual_score)

    @property
    def done(self) -> bool:
        return self.seen == self.moves and not self.suspects

    @property
    def accuracy(self) -> float | None:
        """100 for the coach's choices, 0 for no better than chance. None if nothing was judged."""
        if not self.at_stake:
            return None
        return round(100 * max(0, 1 - self._share_blamed() * self.lost / self.at_stake), 1)

    def _share_blamed(self) -> float:
        # Hints are not always the strongest move. Asking for one on every move would be too slow,
        # so all that was lost is excused in the share that the closest looks excused.
        return 1 - self.excused / self.examined if self.examined else 0

    def grade(self, mistake: Mistake) -> Grade:
        share = mistake.cost / self.usual_score
        if share >= _BLUNDER:
            return Grade.BLUNDER
        return Grade.MISTAKE if share >= _MISTAKE else Grade.SLIP

    def focus_shown_by(self, mistake: Mistake) -> Habit | None:
        return self.focus if mistake.move == self.moment else None

    def add(self, board: Board, score: int, spawn: Spawn, played: Direction) -> None:
        """Take a quick look at the next move, given the board and score before it."""
        self.seen += 1
        self.judged += 1
        self.tally.add(self.seen, board, spawn, played)
        strongest = _strongest_values(board, spawn, played)
        self.lost += max(strongest.values()) - strongest[played]
        self.at_stake += max(strongest.values()) - sum(strongest.values()) / len(strongest)

        values = teaching.values_for(self.usual_score, board, spawn, depth=1)
        prospects = round(score + values[played])
        if (self.seen - 1) % -(-self.moves // _CHART_POINTS) == 0 or self.seen == self.moves:
            self.chart.append((self.seen, prospects))
        cost = max(values.values()) - values[played]
        fatal = self.seen == self.moves and _could_have_been_safer(board, spawn, played)
        if fatal or cost >= _SLIP * self.usual_score:
            self.suspects.append(Suspect(self.seen, board.powers, played, cost, prospects))
            self.suspects.sort(key=lambda suspect: -suspect.cost)
            del self.suspects[_SUSPECTS + fatal :]

    def examine_suspect(self, spawn: Spawn) -> None:
        """Take a close look at the next suspect, once every move has had a quick one."""
        suspect = self.suspects.pop(0)
        self.examined += suspect.cost
        board = Board(suspect.powers)
        verdict = teaching.judge(board, spawn, suspect.played)
        hint = teaching.suggest(board, spawn)
        if suspect.played in (hint.direction, hint.strongest.direction):
            self.excused += suspect.cost
        if not verdict.right:
            mistake = self._mistake(suspect, spawn, verdict.better)
            least = _SLIP if reasons.HABITS.get(verdict.reason.kind) else _UNEXPLAINED
            if mistake.cost >= least * _REALISED * self.usual_score or suspect.move == self.moves:
                self.confirmed.append(mistake)
                self.chart = sorted((dict(self.chart) | {suspect.move: suspect.prospects}).items())
        if not self.suspects:
            self._conclude(spawn)

    def _conclude(self, spawn: Spawn) -> None:
        # The move that lost the game, if another would not have, is always shown.
        musts = [mistake for mistake in self.confirmed if mistake.move == self.moves]
        if found := self.tally.focus(spawn):
            self.focus, lapse, better = found
            self.moment = lapse.move
            musts.insert(0, self._mistake(lapse, spawn, better))
            prospects = next(value for move, value in self.chart[::-1] if move <= lapse.move)
            self.chart = sorted(({lapse.move: prospects} | dict(self.chart)).items())
        self.mistakes = _worth_listing(musts, self.confirmed)
        self.confirmed, self.tally.lapses = [], {}

    def _mistake(self, made: Suspect | Lapse, spawn: Spawn, better: Direction) -> Mistake:
        board = Board(made.powers)
        cost = max(0, round(self._cost(board, spawn, better, made.played) * _REALISED))
        return Mistake(made.move, board.rows, made.played, better, cost)

    def _cost(self, board: Board, spawn: Spawn, better: Direction, played: Direction) -> int:
        """The mean of three estimates. Picking the costliest moves by one would pick its errors."""
        quick, close = (teaching.values_for(self.usual_score, board, spawn, n) for n in (1, 2))
        strongest = teaching.suggest(board, spawn).strongest.values
        to_own_scale = close[better] / max(*strongest.values(), 1)
        scaled = {way: value * to_own_scale for way, value in strongest.items()}
        return round(mean(values[better] - values[played] for values in (quick, close, scaled)))


def _could_have_been_safer(board: Board, spawn: Spawn, played: Direction) -> bool:
    risks = {way: risk(slide.board, spawn) for way, slide in board.options().items()}
    return risks[played] > min(risks.values())


def _worth_listing(musts: list[Mistake], others: list[Mistake]) -> list[Mistake]:
    listed = list({mistake.move: mistake for mistake in musts}.values())
    for mistake in sorted(others, key=lambda one: -one.cost):
        gap = _NEIGHBOURING if len(listed) < len(musts) + _COSTLIEST else _APART
        if len(listed) < MISTAKES and all(abs(mistake.move - one.move) > gap for one in listed):
            listed.append(mistake)
    return sorted(listed, key=lambda one: -one.cost)


def _strongest_values(board: Board, spawn: Spawn, played: Direction) -> dict[Direction, float]:
    """Two plies, unless one already agrees with the player on a board with room."""
    search, powers = Search(model.shipped().evaluate, spawn), downgraded(board.powers)
    values = search.values(powers, 1)
    if values[played] == max(values.values()) and powers.count(0) > _TIGHT:
        return values
    return search.values(powers, 2)
