"""A review names the habit that a game lacks. bench/diagnosis.py measures how often."""

from dataclasses import replace
from itertools import combinations

import pytest

from game import Board, Game
from game.coach import habits, teaching
from game.coach.habits import Habit
from game.engine.symmetry import symmetries
from harness import players
from harness.habit_players import TUNED, play
from tests.grids import grid

STYLE = TUNED["even-handed"]


def board(text):
    return Board.from_rows(grid(text))


def test_measures_are_the_same_in_every_corner():
    for one in symmetries(board("256 128 8 4 / 64 2 16")):
        assert (habits.steps_from_corner(one), habits.disorder(one)) == (0, 15 + 7)
    assert habits.steps_from_corner(board("2 4 / 0 256")) == 2
    assert habits.disorder(board("256 128 8 4 / 64 16 2")) == 0


def test_pair_counts_whether_it_is_joined_or_lined_up():
    slides = board("32 4 4 / 0 0 0 32").options()
    pairs = {way: habits.largest_pair(slide) for way, slide in slides.items()}
    assert pairs == {"left": 32, "right": 4, "up": 4, "down": 4}


@pytest.mark.parametrize(("lacking", "corner"), list(zip(Habit, range(4), strict=True)))
def test_review_names_the_lacking_habit_and_shows_a_moment_of_it(lacking, corner):
    review = players.review_of(play("lacks", set(Habit) - {lacking}, STYLE, corner))
    assert review.focus is lacking
    (moment,) = (one for one in review.mistakes if one.move == review.moment)
    after = Board.from_rows(moment.board).options()
    fault = {
        Habit.CORNER: lambda slide: habits.steps_from_corner(slide.board),
        Habit.ORDER: lambda slide: habits.disorder(slide.board),
        Habit.PAIRS: lambda slide: -habits.largest_pair(slide),
        Habit.DANGER: lambda slide: habits.risk(slide.board, "even", 1),
    }[lacking]
    assert fault(after[moment.better]) < fault(after[moment.played])


@pytest.mark.parametrize("seed", "abc")
def test_beginner_is_told_the_corner_first_and_neighbouring_moves_are_one_moment(seed):
    review = players.review_of(play(seed, (), STYLE, 0))
    assert review.focus is Habit.CORNER
    others = [one.move for one in review.mistakes if one.move != review.moves]
    assert all(abs(one - other) > 3 for one, other in combinations(others, 2))


def test_following_every_hint_is_never_marked_down():
    def hinted(game):
        return teaching.suggest(game.board, game.rules.spawn).direction

    review = players.review_of(players.play(Game.new(seed="hints"), hinted, 200))
    assert review.lost > 0
    assert (review.accuracy, review.mistakes, review.focus) == (100, [], None)


def test_move_that_lost_the_game_is_listed_if_another_was_safe():
    games = (play(f"last {n}", (), STYLE, 0) for n in range(40))
    for game in games:
        before = Game.replay(replace(game.record, moves=game.history[:-1])).board
        if any(not habits.risk(slide.board, "even", 1) for slide in before.options().values()):
            assert game.moves in [one.move for one in players.review_of(game).mistakes]
            return
    pytest.fail("no game was lost by a move that could have been avoided")
