"""The name under which released programs import `game.reading.board`."""

from game.reading.board import read_board
from game.reading.errors import Unreadable

__all__ = ["Unreadable", "read_board"]
