"""The coach's view of any board. It belongs to no player and changes nothing."""

from typing import NamedTuple

from game import Board, Direction, Spawn, slow
from game.coach import teaching
from game.coach.habits import Habit
from game.play.errors import NotPossible
from game.reading.board import read_board
from game.reading.cells import board_of


class Analysis(NamedTuple):
    board: Board  #: as it was read
    suggestion: teaching.Suggestion
    verdict: teaching.Verdict | None  #: on the move played, if one was given


def analyse(written: str | list[list[int]], spawn: Spawn, played: Direction | None) -> Analysis:
    return slow.run(_analyse, written, spawn, played)


def _analyse(written: str | list[list[int]], spawn: Spawn, played: Direction | None) -> Analysis:
    board = read_board(written) if isinstance(written, str) else board_of(written)
    if board.stuck:
        raise NotPossible("No move changes this board, so there is none to suggest.")
    verdict = judge(board, spawn, played) if played else None
    return Analysis(board, teaching.suggest(board, spawn), verdict)


def judge(
    board: Board, spawn: Spawn, played: Direction, habit: Habit | None = None
) -> teaching.Verdict:
    """A job for `slow.run`."""
    if not board.slide(played):
        raise NotPossible(f"Nothing moves {played} on this board. Choose another direction.")
    return teaching.judge(board, spawn, played, habit)
