from random import Random

import pytest

from game import Board, Game, Spawn
from game.coach.teaching import judge, suggest
from harness import players
from tests.grids import filled, grid

ENDGAME = grid("256 128 64 32 / 4 8 16 4 / 2 4 2 8")


@pytest.mark.parametrize("follow", ["direction", "strongest"])
def test_game_that_followed_every_hint_has_no_mistakes(follow):
    def following(game):
        suggestion = suggest(game.board, game.rules.spawn)
        return (suggestion if follow == "direction" else suggestion.strongest).direction

    game = players.play(Game.new(seed="t2", board=ENDGAME), following, 80)
    review = players.review_of(game)
    assert (review.judged, review.mistakes, review.focus) == (game.moves, [], None)
    assert review.turning_point is None


def test_review_of_a_corner_player_also_says_where_the_trouble_began():
    game = players.play(Game.new(seed="corner 0"), players.into_corner)
    assert min(mistake.move for mistake in players.review_of(game).mistakes) < game.moves - 10


def test_mirror_image_of_the_coachs_move_is_right_too():
    board = Board.from_rows(grid("0 0 0 0 / 0 64 4 0 / 0 4 0 0"))  # the same if transposed
    twin = {"left": "up", "up": "left", "right": "down", "down": "right"}
    assert judge(board, Spawn.EVEN, twin[suggest(board, Spawn.EVEN).direction]).right


def test_move_that_ends_the_game_is_wrong_and_the_reason_says_so():
    board = Board.from_rows(grid("8 2 4 0 / 32 16 8 2 / 2 32 16 8 / 256 128 64 16"))
    verdict = judge(board, Spawn.EVEN, "right")
    assert (verdict.right, verdict.better, verdict.reason.kind) == (False, "up", "ends_game")


def test_first_win_is_the_hint_and_never_a_mistake():
    chance, seen = Random(28), 0
    while seen < 30:
        cells = [1024, 1024, *chance.choices([0, 0, 2, 4, 8, 16, 64, 256], k=14)]
        chance.shuffle(cells)
        board = Board.from_rows(filled(4, cells))
        if winning := {way for way, slide in board.options().items() if 2048 in slide.board.cells}:
            seen += 1
            hint = suggest(board, Spawn.EVEN)
            assert {hint.direction, hint.strongest.direction} <= winning
            assert (hint.reason.kind, hint.reason.caveat) == ("wins", None)
            verdicts = {way: judge(board, Spawn.EVEN, way) for way in board.directions}
            assert {way for way, verdict in verdicts.items() if verdict.right} == winning
            assert {verdict.reason.kind for verdict in verdicts.values()} == {"wins"}


def test_second_2048_is_an_ordinary_join():
    board = Board.from_rows(grid("2048 1024 1024"))
    assert suggest(board, Spawn.EVEN).reason.kind not in ("wins", "wins_next")
