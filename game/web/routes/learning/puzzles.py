"""Puzzles made from a player's own mistakes."""

from typing import Annotated

from msgspec import Meta, Struct

from game import Board, Direction, Spawn
from game.coach.habits import Habit
from game.play.learning import puzzles
from game.web import current
from game.web.answers import Next, next_of
from game.web.bodies import Body, Query, read_direction
from game.web.routes.learning.advice import Rows, rows_after, sentence
from game.web.views import Routes

routes = Routes("puzzles")

UtcOffset = Annotated[
    int,
    Meta(
        ge=puzzles.UTC_OFFSETS[0],
        le=puzzles.UTC_OFFSETS[-1],
        description="the minutes by which your clock is ahead of UTC, from -720 to 840",
    ),
]


class TimeZone(Query, frozen=True, kw_only=True, forbid_unknown_fields=False):
    utc_offset: UtcOffset = 0


class PuzzleMove(Body, frozen=True, kw_only=True):
    dir: Annotated[str, Meta(description="left, right, up or down", examples=["left"])]
    utc_offset: UtcOffset = 0


class Puzzle(Struct):
    id: str
    board: list[list[int]]
    spawn: Spawn
    next: Next
    habit: Habit | None
    missed: bool


class Practice(Struct):
    answered: int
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
def practice(query: TimeZone) -> Practice:
    """How many puzzles this player has, how many are left today, and the next."""
    today = puzzles.local_date(query.utc_offset)
    answered, due, total, shown = puzzles.practice(current.caller(), today)
    puzzle = None
    if shown:
        board = shown.board
        puzzle = Puzzle(
            shown.id, board.rows, shown.spawn, next_of(board), shown.habit, shown.missed
        )
    return Practice(answered, due, total, puzzle)


@routes.post("/puzzles/<id>", slow=True)
def answer(id: str, body: PuzzleMove) -> PuzzleVerdict:
    """Answer a puzzle. A move that is as good as the coach's is right."""
    played, today = read_direction(body.dir), puzzles.local_date(body.utc_offset)
    board, verdict, due = puzzles.answer(current.caller(), id, played, today)
    return PuzzleVerdict(
        right=verdict.right,
        played=played,
        better=verdict.better,
        reason=sentence(verdict.reason),
        marked=verdict.reason.marked,
        after=BothBoards(_after(board, played), _after(board, verdict.better)),
        due=due,
    )
