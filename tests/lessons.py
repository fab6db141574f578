"""Ways through a lesson's steps."""

import random

from game import Direction
from game.coach.habits import Habit
from game.play.learning.lesson_checks import costs
from game.play.learning.lesson_steps import Outcome, attempt


def follow(step, habits, seed=0):
    """The moves of someone who keeps these habits, favours left and down, and never looks ahead."""
    chance, moves = random.Random(seed), []
    while (tried := attempt(step, moves)).outcome is Outcome.PLAYING:
        board = tried.scene.game.board
        lapses = costs(board, [*step.habits, *habits])
        ways = [way for way in board.directions if way not in lapses]
        usual = [way for way in ways if way in (Direction.LEFT, Direction.DOWN)]
        moves.append(chance.choice(usual or ways))
    return moves


def solution(step):
    return follow(step, [Habit.PAIRS])
