"""Puzzles made from a player's own mistakes."""

from msgspec import Struct

from game import Board, Direction, Spawn
from game.coach.habits import Habit
from game.play.learning import puzzles
from game.web import current
from game.web.answers import Next, next_of
from game.web.bodies import OneMove, read_direction
from game.web.routes.learning.advice import Rows, rows_after, sentence
from game.web.views import Routes

routes = Routes("puzzles")


class Puzzle(Struct):
    id: str
    board: list[list[int]]
    spawn: Spawn
    next: Next
    habit: Habit | None


class Practice(Struct):
    due: int
    total: int
    puzzle: Puzzle | None


class BothBoards(Struct):
    """After each slide, before the new tile."""

    played: list[list[int]]
    better: list[list[int]]


class PuzzleVerdict(Struct, kw_only=True):
    right: bool
    played: Direction
    better: Direction
    reason: str
    marked: list[int]
    after: BothBoards
    due: int


def _after(board: Board, direction: Direction) -> Rows:
    return rows_after(board, direction) or board.rows


@routes.get("/puzzles")
def practice() -> Practice:
    """How many puzzles this player has, how many are left today, and the next."""
    due, total, shown = puzzles.practice(current.caller())
    puzzle = None
    if shown:
        puzzle = Puzzle(shown.id, shown.board.rows, shown.spawn, next_of(shown.board), shown.habit)
    return Practice(due, total, puzzle)


@routes.post("/puzzles/<id>", slow=True)
def answer(id: str, body: OneMove) -> PuzzleVerdict:
    """Answer a puzzle. A move that is as good as the coach's is right."""
    played = read_direction(body.dir)
    board, verdict, due = puzzles.answer(current.caller(), id, played)
    return PuzzleVerdict(
        right=verdict.right,
        played=played,
        better=verdict.better,
        reason=sentence(verdict.reason),
        marked=verdict.reason.marked,
        after=BothBoards(_after(board, played), _after(board, verdict.better)),
        due=due,
    )
