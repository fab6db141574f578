import subprocess
import sys

import pytest

from game import Direction, Game, IllegalMove, Malformed, Record, Rules
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid


@pytest.mark.parametrize("size", range(3, 9))
def test_game_starts_with_two_tiles(size):
    game = Game.new(size=size)
    assert len(game.board.rows) == size
    assert sorted(game.board.cells)[-3:] in ([0, 2, 2], [0, 2, 4], [0, 4, 4])


def test_given_board_gets_no_tile_and_sets_the_size():
    game = Game.new(board=grid("2", 5))
    assert (game.board.rows, game.rules.size) == (grid("2", 5), 5)


def test_move_leaves_the_old_game_untouched():
    game = Game.new(board=grid("0 2"))
    game.move(Direction.LEFT)
    assert (game.board.rows, game.moves) == (grid("0 2"), 0)
    with pytest.raises(AttributeError):
        game.history = "L"


def test_dead_direction_adds_no_tile():
    game = Game.new(board=grid("2"))
    assert game.move(Direction.LEFT) == (game, None)


def test_goal_wins_and_play_goes_on():
    game = Game.new(board=ABOUT_TO_WIN)
    won, _ = game.move(Direction.LEFT)
    assert (game.won, won.won, won.over) == (False, True, False)
    assert won.move(Direction.DOWN)[0].won


def test_goal_is_256_on_the_smallest_board():
    assert Game.new(board=grid("256", 3)).won
    assert not Game.new(board=grid("256", 4)).won


def test_game_is_over_when_nothing_moves():
    game = Game.new(board=ABOUT_TO_LOSE)
    assert (game.over, game.move(Direction.LEFT)[0].over) == (False, True)


def test_game_can_be_both_won_and_over():
    game = Game.new(board=grid("256 2 4 / 2 4 8 / 4 8 16", 3))
    assert game.won and game.over


@pytest.mark.parametrize(
    "choice",
    [
        {"size": 2},
        {"size": 9},
        {"size": 4.0},
        {"spawn": "odd"},
        {"seed": 7},
        {"seed": "\ud800"},
        {"size": 5, "board": grid("2")},
    ],
)
def test_bad_choice_is_named(choice):
    with pytest.raises(Malformed, match=next(iter(choice))):
        Game.new(**choice)


def test_record_with_a_dead_move_is_illegal():
    record = Record(Rules(), "seed", Game.new(board=grid("2")).board, "L")
    with pytest.raises(IllegalMove, match="move 1"):
        Game.replay(record)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "version 3"),
        ('"moves": ""', '"moves": "X"', "letters"),
        ('"rules"', '"laws"', "lacks the field 'rules'"),
        ("{", "[", "not a game record"),
    ],
)
def test_malformed_record_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(Malformed, match=cause):
        Record.from_json(Game.new().record.to_json().replace(old, new))


def test_engine_loads_the_standard_library_alone():
    script = (
        "import sys; before = set(sys.modules); import game; "
        "print({name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'game'}\n"
