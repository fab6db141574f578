from random import Random

import pytest

from game import Board, Direction, Game, Spawn
from game.coach import agreement
from game.coach.agreement import BUDGET, CONCLUSIVE, OWN_MOVE, evidence, like_the_coach
from game.coach.teaching import suggest

MILLION = 1_000_000


@pytest.fixture
def asked(monkeypatch):
    """The moves that were weighed, in a made-up game that has their evidence for its boards."""
    numbers = []

    def weigh(board, *_):
        number, weight = board
        numbers.append(number)
        return weight

    monkeypatch.setattr(agreement, "evidence", weigh)
    return numbers


def is_caught(moves, weight_of, seed=0, keys="LDRU"):
    def stretch(numbers):
        return (((number, weight_of(number)), keys[number % len(keys)]) for number in numbers)

    return like_the_coach(moves, stretch, Spawn.EVEN, Random(seed))


@pytest.mark.parametrize(("moves", "length"), [(40, 40), (1000, 65), (MILLION, 25_050)])
@pytest.mark.parametrize("place", [0, 0.5, 1])
def test_long_stretch_is_found_wherever_it_lies(asked, moves, length, place):
    first = int(place * (moves - length))
    coached = range(first, first + length)
    for seed in range(20):
        assert is_caught(moves, lambda number: 1 if number in coached else -OWN_MOVE, seed)


def test_short_runs_of_agreement_do_not_add_up(asked):
    assert not is_caught(2000, lambda number: 1 if number % 200 < CONCLUSIVE - 1 else -OWN_MOVE)


@pytest.mark.parametrize("keys", ["D", "LD"])
def test_keeping_up_a_rhythm_is_no_evidence(asked, keys):
    assert not is_caught(300, lambda _: 1, keys=keys)


def test_a_few_slips_do_not_hide_the_coach(asked):
    assert is_caught(500, lambda number: 1 if number % 25 else -OWN_MOVE)


def test_work_is_bounded_however_long_the_game(asked):
    assert not is_caught(MILLION, lambda _: 0)
    assert len(asked) == BUDGET


def test_stretch_is_left_at_its_first_disagreement(asked):
    assert not is_caught(MILLION, lambda _: -OWN_MOVE)
    assert 40 <= len(asked) <= 41


def test_budget_cannot_be_used_up_by_the_opening(asked):
    caught = [is_caught(20_000, lambda number: int(number > BUDGET), seed) for seed in range(20)]
    assert sum(caught) >= 17


def test_sample_follows_from_the_chance_alone(asked):
    def sample(seed):
        asked.clear()
        is_caught(1000, lambda _: -OWN_MOVE, seed)
        return list(asked)

    assert sample(1) == sample(1)
    assert set(sample(1)) & set(sample(2)) == {0}


def test_obvious_move_is_no_evidence():
    board = Board.from_rows([[128, 64, 32], [16, 8, 64], [8, 4, 0]])
    # After Down any new tile ends the game.
    assert evidence(board, Direction.RIGHT, Spawn.EVEN) == 0
    assert evidence(board, Direction.DOWN, Spawn.EVEN) == -OWN_MOVE


def test_both_of_the_coachs_moves_are_its_own_and_no_other():
    game = Game.new(seed="two moves")
    while (hint := suggest(game.board, Spawn.EVEN)).direction == hint.strongest.direction:
        game, _ = game.move(hint.direction)
    own = {way for way in Direction if evidence(game.board, way, Spawn.EVEN) == -OWN_MOVE}
    assert own == set(Direction) - {hint.direction, hint.strongest.direction}
