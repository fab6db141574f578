"""Ways to play whole games on the engine, from careless to the coach's."""

import random
from collections.abc import Callable

from game import Board, Direction, Game, Position
from game.arena import opponents
from game.coach import model
from game.coach.advice import advise
from game.coach.downgrading import views
from game.coach.review import Review
from game.coach.search import Search
from game.engine.record import replay

Strategy = Callable[[Game], Direction]


def at_random(game: Game) -> Direction:
    return random.Random(f"{game.position.seed} {game.moves}").choice(game.board.directions)


def into_corner(game: Game) -> Direction:
    return opponents.into_corner(game.board)


def as_served(game: Game) -> Direction:
    return advise(game.board, game.rules.spawn).direction


def at_depth(game: Game, depth: int) -> Direction:
    values = Search(model.shipped().evaluate, game.rules.spawn).mean_values(
        views(game.board.powers), depth
    )
    return max(values, key=values.__getitem__)


def play(game: Game, strategy: Strategy, moves: int = 10**9) -> Game:
    while not game.over and game.moves < moves:
        game, _ = game.move(strategy(game))
    return game


def upsetting_move(game: Game) -> Direction | None:
    """A blunder by a rule that needs no coach: it pulls the top tile out of its corner."""

    def cornered(board: Board) -> bool:
        return board.top_tile in (board.cells[cell] for cell in (0, 3, 12, 15))

    slides = game.board.options()
    upsetting = [way for way, slide in slides.items() if not cornered(slide.board)]
    avoidable = cornered(game.board) and len(upsetting) < len(slides)
    return upsetting[0] if upsetting and avoidable else None


def review_of(game: Game) -> Review:
    review = Review.of_game_ending_in(game.position)
    before = Position.opening(game.rules, game.position.seed, game.given)
    for after, step in replay(before, game.history):
        review.add(before.board, before.score, game.rules.spawn, step.direction)
        before = after
    review.conclude(game.rules.spawn)
    return review
