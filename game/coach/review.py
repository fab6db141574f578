"""Judging a game move by move. Every figure is the network's estimate, in points."""

from msgspec import Struct

from game import Board, Direction, Spawn
from game.coach import model
from game.coach.advice import network_covers
from game.coach.search import Search

MISTAKES = 5
_CHART_POINTS = 200
#: With this few empty cells, one ply can miss the end of the game.
_TIGHT = 2


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    move: int  #: counted from 1
    board: list[list[int]]  #: before it
    played: Direction
    better: Direction
    cost: int


class Review(Struct, forbid_unknown_fields=True):
    """Filled in a move at a time, so that it can be stored half done and taken up again."""

    moves: int
    seen: int = 0
    judged: int = 0  #: moves on boards that the network covers
    lost: float = 0  #: the cost of the moves played
    at_stake: float = 0  #: what picking at random on the same boards would have cost
    chart: list[tuple[int, int]] = []  #: (move, expected final score)
    mistakes: list[Mistake] = []  #: the costliest first

    @property
    def done(self) -> bool:
        return self.seen == self.moves

    @property
    def accuracy(self) -> float | None:
        """100 for the coach's choices, 0 for no better than chance. None if nothing was judged."""
        if not self.at_stake:
            return None
        return round(100 * max(0, 1 - self.lost / self.at_stake), 1)

    def add(self, board: Board, score: int, spawn: Spawn, played: Direction) -> None:
        """Take the next move into account, given the board and score before it."""
        self.seen += 1
        if not network_covers(board):
            return
        values = _judge(board, spawn, played)
        better = max(values, key=values.__getitem__)
        cost = values[better] - values[played]
        self.judged += 1
        self.lost += cost
        self.at_stake += values[better] - sum(values.values()) / len(values)
        if round(cost) > (self.mistakes[-1].cost if len(self.mistakes) == MISTAKES else 0):
            found = [*self.mistakes, Mistake(self.seen, board.rows, played, better, round(cost))]
            self.mistakes = sorted(found, key=lambda mistake: -mistake.cost)[:MISTAKES]
        stride = -(-self.moves // _CHART_POINTS)
        listed = any(mistake.move == self.seen for mistake in self.mistakes)
        if (self.seen - 1) % stride == 0 or self.done or listed:
            self.chart.append((self.seen, round(score + values[played])))


def _judge(board: Board, spawn: Spawn, played: Direction) -> dict[Direction, float]:
    """Two plies, unless one already agrees with the player on a board with room."""
    search = Search(model.shipped().evaluate, spawn)
    values = search.values(board.powers, 1)
    if values[played] == max(values.values()) and board.powers.count(0) > _TIGHT:
        return values
    return search.values(board.powers, 2)
