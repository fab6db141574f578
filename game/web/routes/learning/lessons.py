"""Lessons. None of these needs a player, or touches the game in play."""

from typing import Annotated

from msgspec import Meta, Struct

from game import Direction
from game.play.learning import lesson_steps, lessons
from game.play.learning.lesson_checks import CostKind
from game.play.learning.lesson_steps import Failure, Outcome, Scene
from game.web import current
from game.web.answers import Move, Next, move_of, next_of
from game.web.bodies import Body, Dirs, read_direction
from game.web.views import Routes

routes = Routes("lessons")


class LessonProgress(Struct):
    id: str
    steps: int
    solved: int
    done: bool


class Lessons(Struct):
    lessons: list[LessonProgress]
    next: str | None


class LessonBoard(Struct):
    board: list[list[int]]
    next: Next
    marked: list[int]
    moves: int


class LessonStep(Struct):
    name: str
    blanks: dict[str, int]
    ways: list[Direction]
    goal: int | None
    moves: int
    start: LessonBoard


class Lesson(Struct):
    id: str
    solved: int
    steps: list[LessonStep]


class LessonTry(Body, frozen=True, kw_only=True):
    step: Annotated[int, Meta(ge=1, description="the number of a step, from 1")]
    dirs: Dirs


class LessonFailure(Struct):
    cost: CostKind
    tile: int
    other: int
    marked: list[int]
    retry: LessonBoard
    better: Direction | None


class LessonTried(Struct):
    outcome: Outcome
    steps: list[Move]
    now: LessonBoard
    failure: LessonFailure | None


def _board(scene: Scene) -> LessonBoard:
    game, marked = scene
    return LessonBoard(game.board.rows, next_of(game.board), marked, game.moves)


def _step(step: lesson_steps.LessonStep) -> LessonStep:
    start = _board(lesson_steps.opening(step))
    return LessonStep(step.name, step.blanks, step.ways, step.goal, step.moves, start)


def _failure(failure: Failure) -> LessonFailure:
    cost, retry, better = failure
    return LessonFailure(cost.kind, cost.tile, cost.other, cost.marked, _board(retry), better)


@routes.get("/lessons")
def listing() -> Lessons:
    """The lessons, how far this player is in each, and which to take next."""
    caller = current.caller()
    listed = []
    for name, steps in lessons.course().items():
        solved = lessons.solved(caller, name)
        listed.append(LessonProgress(name, len(steps), solved, solved == len(steps)))
    return Lessons(listed, lessons.next_lesson(caller))


@routes.get("/lessons/<lesson>")
def one(lesson: str) -> Lesson:
    """A lesson's steps, each with the board that it starts from."""
    steps = [_step(step) for step in lessons.steps_of(lesson)]
    return Lesson(lesson, lessons.solved(current.caller(), lesson), steps)


@routes.post("/lessons/<lesson>")
def try_step(lesson: str, body: LessonTry) -> LessonTried:
    """Play a step from its start, until these moves solve it, fail it or run out."""
    directions = [read_direction(word) for word in body.dirs]
    outcome, scene, played, failure = lessons.play(current.caller(), lesson, body.step, directions)
    moves = [move_of(step) for step in played]
    return LessonTried(outcome, moves, _board(scene), _failure(failure) if failure else None)
