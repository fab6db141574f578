"""Random play on 4x4: this engine against term2048, in interleaved rounds.

Both sides draw a direction, try it and check for the end; only moves that change the
board count. Ours also reports slides and merges and keeps the record.
"""

import random
import time
from collections.abc import Callable
from statistics import median

from term2048.board import Board as TermBoard

from game import Direction, Game

ROUNDS = 100
GAMES = 30


def ours() -> int:
    directions = list(Direction)
    game = Game.new(spawn="classic")
    while not game.over:
        game, _ = game.move(random.choice(directions))
    return game.moves


def theirs() -> int:
    directions = [TermBoard.LEFT, TermBoard.RIGHT, TermBoard.UP, TermBoard.DOWN]
    board = TermBoard()
    while board.canMove():
        board.move(random.choice(directions))
    # It keeps no count, but each move adds one tile, worth 2.2 on average.
    return round(sum(map(sum, board.cells)) / 2.2) - 2


def moves_a_second(play: Callable[[], int]) -> float:
    began = time.perf_counter()
    return sum(play() for _ in range(GAMES)) / (time.perf_counter() - began)


def main() -> None:
    rounds = [(moves_a_second(ours), moves_a_second(theirs)) for _ in range(ROUNDS)]
    mine, other = (median(side) for side in zip(*rounds, strict=True))
    ratio = median(a / b for a, b in rounds)
    print(f"twenty48 {mine:,.0f} moves/s, term2048 {other:,.0f} moves/s, median ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
