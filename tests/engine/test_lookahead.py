"""What a board offers to a search agrees with what a game then does."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Board, Direction, Game, Malformed, Spawn
from game.engine import spawn
from game.reading.board import read_board
from tests.engine.test_invariants import boards
from tests.grids import grid

rules = st.sampled_from(Spawn)
STUCK = Board.from_rows([[2, 4, 2], [4, 2, 4], [2, 4, 2]])


@given(boards.filter(lambda board: 0 in board.powers), rules)
def test_chances_are_those_of_the_spawn_method_over_all_its_draws(board, rule):
    draws = range(10 * board.powers.count(0))  # a larger draw repeats one of these
    dealt = Counter()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spawn, "_draws", lambda _seed, block: range(16 * block, 16 * block + 16))
        dealt.update(spawn.deal(board.powers, rule, "", draw) for draw in draws)
    offered = [((t.board.powers, (t.cell, t.value)), t.chance) for t in board.new_tiles(rule)]
    assert sorted(offered) == sorted((tile, n / len(draws)) for tile, n in dealt.items())


@given(boards, rules, st.text())
def test_a_move_is_one_of_the_options_and_then_one_of_the_new_tiles(board, rule, seed):
    game, options = Game.new(board=board.rows, spawn=rule, seed=seed), board.options()
    assert list(options) == board.directions == [way for way in Direction if game.move(way)[1]]
    for direction, slide in options.items():
        after, step = game.move(direction)
        assert step.gained == slide.gained
        assert after.board in [tile.board for tile in slide.board.new_tiles(rule)]


def test_stuck_board_offers_nothing():
    assert (STUCK.directions, STUCK.options(), STUCK.new_tiles()) == ([], {}, [])


def test_new_tiles_follow_the_same_rule_as_a_new_game_by_default():
    game = Game.new()
    assert game.board.new_tiles() == game.board.new_tiles(game.rules.spawn)


def test_unknown_spawn_rule_is_malformed():
    with pytest.raises(Malformed, match="even or classic, not 'odd'"):
        STUCK.new_tiles("odd")


def test_board_prints_as_a_grid():
    assert str(Board.from_rows(grid("128 2 / 0 16", 3))) == "128   2   .\n  .  16   .\n  .   .   ."


@given(boards)
def test_printed_board_can_be_read_back(board):
    assert read_board(str(board)) == board
