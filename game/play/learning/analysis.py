"""The coach's view of any board. It belongs to no player and changes nothing."""

from typing import NamedTuple

from game import Board, Spawn
from game.coach import teaching
from game.play.errors import NotPossible
from game.reading.board import read_board
from game.reading.cells import board_of


class Analysis(NamedTuple):
    board: Board  #: as it was read
    suggestion: teaching.Suggestion


def analyse(written: str | list[list[int]], spawn: Spawn) -> Analysis:
    board = read_board(written) if isinstance(written, str) else board_of(written)
    if board.stuck:
        raise NotPossible("No move changes this board, so there is none to suggest.")
    return Analysis(board, teaching.suggest(board, spawn))
