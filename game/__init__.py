"""The game 2048. Importing this package loads the engine and nothing third-party.

>>> game = Game.new(board=[[2, 2, 0], [0, 0, 0], [0, 0, 0]], seed="demo")
>>> game, step = game.move(Direction.LEFT)
>>> step.merges, game.score
(((0, 4),), 4)
"""

from game.engine.board import Board, NewTile, Slide
from game.engine.errors import IllegalMove, Malformed
from game.engine.game import Game
from game.engine.position import Position, Step
from game.engine.record import Record
from game.engine.rules import Rules, Spawn
from game.engine.slide import Direction

__version__ = "2.0.0"

__all__ = [
    "Board",
    "Direction",
    "Game",
    "IllegalMove",
    "Malformed",
    "NewTile",
    "Position",
    "Record",
    "Rules",
    "Slide",
    "Spawn",
    "Step",
]
