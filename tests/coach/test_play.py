from statistics import mean

import pytest

from game import Board, Direction, Game, Spawn
from game.coach.advice import DEEPEST, advise
from harness import players
from tests.grids import grid

LATE = grid("8192 4096 1024 256 / 16 32 64 128")


@pytest.mark.parametrize("spawn", Spawn)
@pytest.mark.parametrize("board", [None, LATE], ids=["opening", "large tiles"])
def test_compiled_play_picks_the_moves_of_the_served_search(spawn, board):
    game, depths = Game.new(seed="agreement", spawn=spawn, board=board), set()
    while game.moves < 300 and not game.over:
        advice = advise(game.board, spawn)
        assert players.compiled_choice(game, DEEPEST) == advice.direction
        assert players.compiled_two_ply(game) == players.at_depth(game, 2)
        game, _ = game.move(advice.direction)
        depths.add(advice.depth)
    assert len(depths) > 1


def test_search_goes_deeper_when_the_board_is_tight():
    roomy = Board.from_rows(grid("2 4 / 8"))
    tight = Board.from_rows(grid("1024 512 256 128 / 8 16 32 64 / 4 2 8 4 / 2 8 2 0"))
    assert advise(tight, Spawn.EVEN).depth > advise(roomy, Spawn.EVEN).depth == 2


@pytest.mark.parametrize(
    "text",
    [
        "1048576 1048576 2",
        "16384 16384 16384 16384",
        "32768 16384 8192 4096 / 256 512 1024 2048 / 128 64 32 16 / 2 2 4 8",
        "65536 32768 16384 8192 / 512 1024 2048 4096 / 256 128 64 32 / 4 4 8 16",
    ],
)
def test_network_covers_every_4x4_board(text):
    board = Board.from_rows(grid(text))
    advice = advise(board, Spawn.EVEN)
    assert advice.by_network
    assert set(advice.values) == {way for way in Direction if board.slide(way)}


def test_board_with_large_tiles_is_judged_like_its_smaller_twin():
    large = grid("16384 8192 4096 2 / 2048 1024 512 2 / 256 128 64 2 / 2 2 2 0")
    small = [[value // 2 if value > 2 else value for value in row] for row in large]
    assert advise(Board.from_rows(large), Spawn.EVEN) == advise(Board.from_rows(small), Spawn.EVEN)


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
    game = players.play(Game.new(seed="planted"), players.compiled_two_ply, 500)
    while (blunder := players.upsetting_move(game)) in (None, players.compiled_two_ply(game)):
        game, _ = game.move(players.compiled_two_ply(game))
    whole = players.play(game.move(blunder)[0], players.compiled_two_ply, 800)
    costliest = players.review_of(whole).mistakes[0]
    assert (costliest.move, costliest.board) == (game.moves + 1, game.board.rows)
    assert costliest.played == blunder
