"""A review says where a game was lost, and names the habit that it lacks."""

from itertools import combinations

import pytest

from game import Board, Direction, Game, Spawn
from game.coach import habits, reasons
from game.coach.diagnosis import Tally
from game.coach.habits import Habit
from game.engine.symmetry import symmetries
from harness import players, rule_players
from harness.habit_players import STYLES, play
from tests.grids import grid

STYLE = STYLES["even-handed"]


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


def test_joining_a_pair_counts_more_than_lining_one_up():
    slides = board("32 4 4 / 0 0 0 32").options()
    pairing = {way: habits.pairing(slide) for way, slide in slides.items()}
    assert pairing == pytest.approx({"left": 8 + 51.2, "right": 8, "up": 6.4, "down": 6.4})


@pytest.mark.parametrize("lacking", Habit)
def test_review_names_the_lacking_habit_and_shows_a_moment_of_it_that_mattered(lacking):
    # One game can be misread. How often is for bench.diagnosis to say.
    rules, kept = rule_players.CHECKLISTS["short-sighted"], set(Habit) - {lacking}
    games = (rule_players.play(seed, kept, rules, Spawn.EVEN) for seed in "ab")
    review = next(one for one in map(players.review_of, games) if one.focus is lacking)
    (moment,) = (one for one in review.mistakes if one.move == review.moment)
    before = Board.from_rows(moment.board)
    reason = reasons.compare(before, Spawn.EVEN, moment.better, [moment.played], lacking)
    assert reasons.HABITS[reason.kind] is lacking and moment.cost > review.usual_score / 200


def test_move_is_no_lapse_where_the_coach_would_break_the_habit_too():
    before = board("256 64 4 2 / 8 2 0 4")  # down pulls the 256 out of its corner
    for values, lapses in (({"left": 900, "down": 100}, 1), ({"left": 100, "down": 900}, 0)):
        tally = Tally()
        tally.add(1, before, Spawn.EVEN, Direction.DOWN, values | {"right": 0})
        assert len(tally.lapses.get(Habit.CORNER, [])) == lapses


@pytest.mark.slow
@pytest.mark.parametrize("seed", "ab")
def test_strong_player_who_sometimes_slips_is_not_told_of_a_habit(seed):
    def slipping(game):
        return players.at_random(game) if game.moves % 200 == 99 else players.at_depth(game, 1)

    review = players.review_of(players.play(Game.new(seed=seed, spawn="classic"), slipping))
    assert review.focus is None and review.mistakes


def test_beginner_is_told_the_corner_first_and_neighbouring_moves_are_one_moment():
    review = players.review_of(play("a", (), STYLE, 0))
    assert review.focus is Habit.CORNER
    others = [one.move for one in review.mistakes if one.move != review.turning_point]
    assert all(abs(one - other) > 3 for one, other in combinations(others, 2))


def review_after(rows, first, moves=10**9):
    game, _ = Game.new(seed="ending", spawn="classic", board=grid(rows)).move(first)
    game = players.play(game, players.as_served, moves)
    return game, players.review_of(game)


def test_turning_point_is_the_move_that_only_a_deep_search_sees_losing():
    game, review = review_after("0 2 4 2048 / 4 8 16 2 / 8 16 32 256 / 4096 64 512 4", "left")
    assert game.over and game.moves > 1 and review.turning_point == 1
    (mistake,) = (one for one in review.mistakes if one.move == 1)
    assert mistake.better == "up" and mistake.cost > 0


def test_no_move_is_blamed_for_an_ending_that_the_coach_played():
    rows = "0 2 4 2048 / 4 8 16 2 / 8 16 32 256 / 4096 64 512 4"
    game, review = review_after(rows, "up")
    assert game.over and review.turning_point is None


def test_gamble_that_came_off_is_not_where_the_game_was_lost():
    game, review = review_after("512 256 128 16 / 64 2 16 2 / 4 4 64 4 / 4 2 4 2", "up", moves=20)
    assert 1 in [one.move for one in review.mistakes]
    assert not game.over and review.turning_point is None


@pytest.mark.parametrize(("way", "listed"), [("left", False), ("right", False), ("up", True)])
def test_first_win_is_never_a_mistake_and_passing_it_up_is_one(way, listed):
    _, review = review_after("0 0 4 2 / 0 0 8 2 / 4 16 8 4 / 0 0 1024 1024", way, moves=1)
    assert (bool(review.mistakes), review.focus) == (listed, None)
