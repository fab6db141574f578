"""One game by one player. It goes the same way in whichever process, and after whichever game."""

import random
import time
from contextlib import suppress
from typing import NamedTuple

from game import Game, Rules
from game.arena.bot_file import Bot, BotFile
from game.arena.errors import ArenaError
from game.arena.opponents import OPPONENTS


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
    bot = _load(task.bot, task) if task.bot else None
    _seed_generators(seed)
    choose = bot.choose if bot else OPPONENTS[task.name].prepare(task.rules)
    seconds = 0.0
    while not game.over and game.moves != task.max_moves:
        board, began = game.board, time.perf_counter()
        try:
            direction = choose(board)
        except ArenaError as fault:
            assert bot, "only a user's bot has faults"
            where = f"That was move {game.moves + 1} of game {task.number}, on this board:"
            again = f"To try it again: {bot.call_as_code(board)}"
            raise ArenaError(f"{fault}\n{where}\n{board}\n{again}") from None
        seconds += time.perf_counter() - began
        game, _ = game.move(direction)
    return Played(game, seconds)


def _load(file: BotFile, task: Task) -> Bot:
    # What a bot draws while it loads, such as its weights, is the same in all of a run's games.
    _seed_generators(task.run_seed)
    return Bot(file, task.rules.spawn)


def _seed_generators(seed: str) -> None:
    """Seed the global generators of `random` and, if it is installed, of NumPy."""
    random.seed(seed)
    with suppress(ImportError):
        import numpy.random

        numpy.random.seed(random.Random(f"numpy {seed}").getrandbits(32))
