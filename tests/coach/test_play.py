from statistics import mean

import pytest

from game import Game, Spawn
from game.coach.advice import DEEPEST, advise
from harness import compiled_players, players
from tests.grids import grid

LATE = grid("8192 4096 1024 256 / 16 32 64 128")


@pytest.mark.parametrize("spawn", Spawn)
@pytest.mark.parametrize("board", [None, LATE], ids=["opening", "large tiles"])
def test_compiled_play_picks_the_moves_of_the_served_search(spawn, board):
    game, depths = Game.new(seed="agreement", spawn=spawn, board=board), set()
    while game.moves < 300 and not game.over:
        advice = advise(game.board, spawn)
        assert compiled_players.compiled_choice(game, DEEPEST) == advice.direction
        assert compiled_players.compiled_two_ply(game) == players.at_depth(game, 2)
        game, _ = game.move(advice.direction)
        depths.add(advice.depth)
    assert len(depths) > 1


def test_simpler_search_beats_random_and_corner_play():
    def lasts(strategy):
        games = (Game.new(seed=str(number), size=3) for number in range(4))
        return mean(players.play(game, strategy, 300).score for game in games)

    others = max(lasts(players.at_random), lasts(players.into_corner))
    assert lasts(players.as_served) > 2 * others


def test_review_puts_the_coach_near_the_top_and_chance_near_the_bottom():
    coach = players.play(Game.new(seed="review"), players.as_served, 300)
    assert players.review_of(coach).accuracy > 85
    careless = (players.play(Game.new(seed=str(n)), players.at_random) for n in range(5))
    assert mean(players.review_of(game).accuracy for game in careless) < 20


def test_review_flags_a_planted_blunder():
    game = players.play(Game.new(seed="planted"), compiled_players.compiled_two_ply, 500)
    while (blunder := players.upsetting_move(game)) in (
        None,
        compiled_players.compiled_two_ply(game),
    ):
        game, _ = game.move(compiled_players.compiled_two_ply(game))
    whole = players.play(game.move(blunder)[0], compiled_players.compiled_two_ply, 800)
    costliest = players.review_of(whole).mistakes[0]
    assert (costliest.move, costliest.board) == (game.moves + 1, game.board.rows)
    assert costliest.played == blunder
