"""One game by one player. It goes the same way in whichever process, and after whichever game."""

import random
import time
from contextlib import suppress
from typing import NamedTuple

from game import Game, Rules
from game.arena.bot_file import Bot, BotFile
from game.arena.errors import ArenaError
from game.arena.opponents import OPPONENTS, Choose


class Task(NamedTuple):
    name: str
    bot: BotFile | None  #: None for the opponent of that name
    rules: Rules
    run_seed: str
    number: int  #: of the game, from 1
    max_moves: int | None


class Played(NamedTuple):
    game: Game
    seconds: float  #: spent choosing moves


def play(task: Task) -> Played:
    seed = f"arena {task.run_seed} {task.number}"
    game = Game.new(size=task.rules.size, spawn=task.rules.spawn, seed=seed)
    choose = _prepare(task, seed)
    seconds = 0.0
    while not game.over and game.moves != task.max_moves:
        board, began = game.board, time.perf_counter()
        try:
            direction = choose(board)
        except ArenaError as fault:
            where = f"That was move {game.moves + 1} of game {task.number}, on this board:"
            again = f"To try it again: choose(Board.from_rows({board.rows}))"
            raise ArenaError(f"{fault}\n{where}\n{board}\n{again}") from None
        seconds += time.perf_counter() - began
        game, _ = game.move(direction)
    return Played(game, seconds)


def _prepare(task: Task, game_seed: str) -> Choose:
    if task.bot is None:
        random.seed(game_seed)
        return OPPONENTS[task.name].prepare(task.rules)
    # What a bot draws while it loads, such as its weights, is the same in all of a run's games.
    _seed_generators(task.run_seed)
    bot = Bot(task.bot)
    _seed_generators(game_seed)
    return bot.choose


def _seed_generators(seed: str) -> None:
    """Seed the global generators of `random` and, if it is installed, of NumPy."""
    random.seed(seed)
    with suppress(ImportError):
        import numpy.random

        numpy.random.seed(random.Random(f"numpy {seed}").getrandbits(32))
