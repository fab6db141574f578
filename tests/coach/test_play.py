from statistics import mean

import pytest

from game import Board, Game, Spawn
from game.coach.advice import advise
from harness import players
from tests.grids import grid


@pytest.mark.parametrize("spawn", Spawn)
def test_compiled_play_picks_the_moves_of_the_served_search(spawn):
    game = Game.new(seed="agreement", spawn=spawn)
    while not game.over:
        way = players.compiled_two_ply(game)
        assert way == players.at_depth(game, 2)
        game, _ = game.move(way)
    assert game.won


def test_search_goes_deeper_when_the_board_is_tight():
    roomy = Board.from_rows(grid("2 4 / 8"))
    tight = Board.from_rows(grid("1024 512 256 128 / 8 16 32 64 / 4 2 8 4 / 2 8 2 0"))
    assert advise(tight, Spawn.EVEN).depth > advise(roomy, Spawn.EVEN).depth == 2


@pytest.mark.parametrize("rows", [grid("32768 2"), grid("16384 16384 16384 16384"), grid("2", 8)])
def test_boards_beyond_the_network_get_the_simpler_search(rows):
    board = Board.from_rows(rows)
    advice = advise(board, Spawn.EVEN)
    assert not advice.by_network and board.slide(advice.direction)


@pytest.mark.parametrize("start", [{"size": 3}, {"board": grid("65536 32768")}], ids=str)
def test_simpler_search_beats_random_and_corner_play(start):
    def lasts(strategy):
        games = (Game.new(seed=str(number), **start) for number in range(4))
        return mean(players.play(game, strategy, 300).score for game in games)

    others = max(lasts(players.at_random), lasts(players.into_corner))
    assert lasts(players.as_served) > 2 * others


def test_review_puts_the_coach_near_the_top_and_chance_near_the_bottom():
    coach = players.play(Game.new(seed="review"), players.as_served, 300)
    assert players.review_of(coach).accuracy > 85
    careless = (players.play(Game.new(seed=str(n)), players.at_random) for n in range(5))
    assert mean(players.review_of(game).accuracy for game in careless) < 20


def test_review_flags_a_planted_blunder():
    game = players.play(Game.new(seed="planted"), players.compiled_two_ply, 500)
    while (blunder := players.upsetting_move(game)) in (None, players.compiled_two_ply(game)):
        game, _ = game.move(players.compiled_two_ply(game))
    whole = players.play(game.move(blunder)[0], players.compiled_two_ply, 800)
    costliest = players.review_of(whole).mistakes[0]
    assert (costliest.move, costliest.board) == (game.moves + 1, game.board.rows)
    assert (costliest.played, costliest.better) == (blunder, players.compiled_two_ply(game))
