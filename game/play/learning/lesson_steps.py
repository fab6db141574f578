"""One step of a lesson, and playing it. Nothing is stored: each try is replayed from its start."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from game import Board, Direction, Game, Step
from game.coach.grid import cells_of
from game.coach.habits import Habit, steps_from_corner
from game.play.learning.lesson_checks import Cost, CostKind, costs


class LessonStep(Struct, frozen=True, forbid_unknown_fields=True):
    """A `[[steps]]` table of a lesson's file."""

    name: str  #: its words are `lesson.<lesson>_<name>`, and that with `_tip` and `_done`
    board: list[list[int]]
    habits: list[Habit] = []  #: that each move must keep, the most important first
    marked: list[int] = []  #: the cells that its words speak of
    marked_when_done: list[int] = []  #: if those are not just the same tiles
    moves: int = 1  #: how many it takes, or with a goal, how many it allows
    goal: int | None = None  #: the tile to make, in free play
    seed: str = ""

    @property
    def blanks(self) -> dict[str, int]:
        """The numbers that its words may use."""
        cells = Board.from_rows(self.board).cells
        found = {"top": max(cells), "moves": self.moves}
        if self.marked:
            first, last = cells[self.marked[0]], cells[self.marked[-1]]
            found |= {"tile": first, "double": 2 * first, "other": last}
        return found | ({"goal": self.goal} if self.goal else {})

    @property
    def ways(self) -> list[Direction]:
        """The first moves that pass. Its words may use them as `way` and `other_way`."""
        board = Board.from_rows(self.board)
        return [way for way in board.directions if way not in costs(board, self.habits)]


class Outcome(StrEnum):
    PLAYING = "playing"
    SOLVED = "solved"
    FAILED = "failed"


class Scene(NamedTuple):
    """A step's game after some moves, and where its marked tiles have got to."""

    game: Game
    marked: list[int]


class Failure(NamedTuple):
    cost: Cost
    retry: Scene  #: where the next try begins
    better: Direction | None = None  #: a move that passes there


class Attempt(NamedTuple):
    outcome: Outcome
    scene: Scene
    played: list[Step]
    failure: Failure | None = None


def opening(step: LessonStep) -> Scene:
    return Scene(Game.new(board=step.board, seed=step.seed), step.marked)


def attempt(step: LessonStep, directions: Iterable[Direction]) -> Attempt:
    """Play until the step is solved or failed. A direction that moves nothing is skipped."""
    scene = opening(step)
    played: list[Step] = []
    for direction in directions:
        game, move = scene.game.move(direction)
        if move is None:
            continue
        played.append(move)
        goes_to = dict(move.slides)
        before, scene = scene, Scene(game, sorted({goes_to.get(at, at) for at in scene.marked}))
        lapse = _lapse(step, before, direction)
        if not lapse and _at_goal(step, game.board):
            return Attempt(Outcome.SOLVED, scene, played)
        if failure := lapse or _dead_end(step, game):
            return Attempt(Outcome.FAILED, scene, played, failure)
        if game.moves == step.moves:
            new_tile, _ = move.spawn
            marked = step.marked_when_done or scene.marked or [new_tile]
            return Attempt(Outcome.SOLVED, Scene(game, marked), played)
    return Attempt(Outcome.PLAYING, scene, played)


def _lapse(step: LessonStep, before: Scene, direction: Direction) -> Failure | None:
    """A move that breaks one of the step's habits is the only one to be taken back."""
    board = before.game.board
    found = costs(board, step.habits)
    if direction not in found:
        return None
    better = next(way for way in board.directions if way not in found)
    return Failure(found[direction], before, better)


def _at_goal(step: LessonStep, board: Board) -> bool:
    """A tile can be forced out of its corner with no lapse. Then it has to get back first."""
    astray = Habit.CORNER in step.habits and steps_from_corner(board) > 0
    return step.goal is not None and board.top_tile >= step.goal and not astray


def _dead_end(step: LessonStep, game: Game) -> Failure | None:
    if game.over:
        return Failure(Cost(CostKind.STUCK, []), opening(step))
    if not step.goal or game.moves < step.moves:
        return None
    top = game.board.top_tile
    if top >= step.goal:
        return Failure(Cost(CostKind.NO_CORNER, cells_of(game.board, top), top), opening(step))
    return Failure(Cost(CostKind.OUT_OF_MOVES, [], step.goal), opening(step))
