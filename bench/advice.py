"""What the mistakes in a review are really worth to the model player who made them.

Each of a game's three costliest moves is played out both ways, many times, by that player.
Intervals are 95%.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import mean

from bench import model_players
from game import Board, Direction, Position, Rules, Spawn
from game.arena.results import margin
from game.coach import compiled, pupils, reasons
from game.coach.features import PUPIL_TUPLES
from game.coach.habits import steps_from_corner
from game.coach.review import Mistake, Review
from harness import compiled_search

GAMES = 80
PLAY_OUTS = 60
#: Tuning used the seeds below this, and training even ones.
FIRST_SEED = 2_000_001

_WAYS = list(Direction)

#: The board's powers, the score before the move, and its direction.
Move = tuple[list[int], int, Direction]


@cache
def _tables() -> tuple[compiled.Tables, compiled.Array]:
    return compiled.make_tables(PUPIL_TUPLES), pupils.line_values()


def game_of(player: int, seed: int) -> list[Move]:
    return [
        ([board >> shift & 15 for shift in range(0, 64, 4)], score, _WAYS[way])
        for board, score, way in model_players.whole_game(*_tables(), player, seed)
    ]


def mistakes_in(moves: list[Move]) -> list[Mistake]:
    powers, score, _ = moves[-1]
    end = Position(Rules(), "", Board(bytes(powers)), score, len(moves))
    review = Review.of_game_ending_in(end)
    for powers, score, way in moves:
        review.add(Board(bytes(powers)), score, Spawn.EVEN, way)
    review.conclude(Spawn.EVEN)
    return review.mistakes


def real_gain(player: int, mistake: Mistake) -> float:
    board = compiled_search.as_bits(Board.from_rows(mistake.board).powers)
    better, played = (
        model_players.played_out(
            *_tables(), player, board, _WAYS.index(way), PLAY_OUTS, board & 0xFFFFFFF | 1
        )
        for way in (mistake.better, mistake.played)
    )
    return better - played


def leaves_corner(mistake: Mistake) -> bool:
    board = Board.from_rows(mistake.board)
    slide = board.slide(mistake.better)
    return bool(slide and not steps_from_corner(board) and steps_from_corner(slide.board))


def has_reason(mistake: Mistake) -> bool:
    board = Board.from_rows(mistake.board)
    return reasons.compare(board, Spawn.EVEN, mistake.better, [mistake.played]).kind != "general"


def measure(player: int) -> str:
    """Where a game has fewer than three listed mistakes, the missing ones gain nothing."""
    games = [game_of(player, seed) for seed in range(FIRST_SEED, FIRST_SEED + 2 * GAMES, 2)]
    reviews = [mistakes_in(game) for game in games]
    gains = [sum(real_gain(player, one) for one in listed[:3]) / 3 for listed in reviews]
    costliest = [one for listed in reviews for one in listed[:3]]
    claimed = sum(one.cost for one in costliest) / 3 / len(reviews)
    looks_back = mean(
        any(one.move <= len(moves) - 10 for one in listed)
        for moves, listed in zip(games, reviews, strict=True)
    )
    return (
        f"{model_players.PLAYERS[player]}: mean score {mean(game[-1][1] for game in games):,.0f}, "
        f"real gain {mean(gains):,.0f} ± {margin(gains):,.0f}, "
        f"claimed/real {claimed / mean(gains):.1f}, "
        f"leaves the corner {mean(map(leaves_corner, costliest)):.0%}, "
        f"specific reason {mean(has_reason(one) for listed in reviews for one in listed):.0%}, "
        f"listed {mean(map(len, reviews)):.1f}, "
        f"one before the last ten moves {looks_back:.0%}"
    )


def main() -> None:
    with ProcessPoolExecutor(2) as pool:
        for report in pool.map(measure, reversed(model_players.PLAYERS)):
            print(report, flush=True)


if __name__ == "__main__":
    main()
