"""One moment of a game: all that is needed to play on, however long the game is."""

from typing import NamedTuple

from game.engine.board import Board, build
from game.engine.errors import Malformed
from game.engine.rules import Rules
from game.engine.slide import Direction, Pairs, slide_powers
from game.engine.spawn import Tile, deal, place

_OPENING_TILES = 2


class Step(NamedTuple):
    """What one move did."""

    direction: Direction
    slides: Pairs  #: (from, to) for each tile that changed cell
    merges: Pairs  #: (cell, value) for each tile made by a merge
    gained: int
    spawn: Tile  #: (cell, value) of the new tile


class Position(NamedTuple):
    """A game without its history.

    It holds the seed, so like a `Game` it knows the coming tiles. Give a bot only its `board`.
    """

    rules: Rules
    seed: str
    board: Board
    score: int = 0
    moves: int = 0

    @classmethod
    def opening(cls, rules: Rules, seed: str, board: Board | None = None) -> "Position":
        """The given board as it is, or else two tiles drawn from the seed."""
        try:
            seed.encode()
        except (AttributeError, UnicodeEncodeError):
            raise Malformed(f"seed must be Unicode text, not {seed!r}") from None
        if board is None:
            powers = bytes(rules.size**2)
            for number in range(_OPENING_TILES):
                powers, _ = deal(powers, rules.spawn, seed, number)
            board = Board(powers)
        elif board.size != rules.size:
            raise Malformed(f"size is {rules.size}, but the board has {board.size} rows")
        return cls(rules, seed, board)

    @property
    def won(self) -> bool:
        return self.board.top_tile >= self.rules.goal

    @property
    def over(self) -> bool:
        return self.board.stuck

    def move(
        self, direction: Direction, tile: Tile | None = None
    ) -> "tuple[Position, Step | None]":
        """The position after a move, and what it did: this one and None if nothing.

        The seed deals the new tile, unless one is given. Raises IllegalMove if that does not fit.
        """
        rules, seed, board, score, moves = self
        moved = slide_powers(board.powers, direction)
        if moved is None:
            return self, None
        powers, slides, merges, gained = moved
        if tile:
            powers = place(powers, tile)
        else:
            powers, tile = deal(powers, rules.spawn, seed, moves + _OPENING_TILES)
        return (
            build(Position, (rules, seed, build(Board, (powers,)), score + gained, moves + 1)),
            build(Step, (direction, slides, merges, gained, tile)),
        )
