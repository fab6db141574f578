"""The coach: a trained network, a search on top of it, and reviews. Uses the engine only.

It is given boards and spawn rules, never a seed.

>>> from game import Board
>>> board = Board.from_rows([[2, 4, 8, 16], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
>>> advise(board).direction
<Direction.DOWN: 'down'>
"""

from game.coach.advice import Advice, advise

__all__ = ["Advice", "advise"]
