"""A whole game: where it stands and how it got there."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board import Board, build
from game.engine.position import Position, Step
from game.engine.record import Record, play_out
from game.engine.rules import Rules, Spawn, spawn_rule
from game.engine.slide import LETTERS, Direction
from game.engine.spawn import Tile, pack


class Game(NamedTuple):
    """Immutable: a move gives a new game and leaves this one as it was.

    A game knows its future. It holds the seed, so `move` gives the very tile that will come, and
    a bot that tries moves on it is cheating. Look ahead with `Board.options` and `Board.new_tiles`.

    >>> game, _ = Game.new(size=5, seed="demo").move(Direction.UP)
    >>> Game.replay(game.record) == game
    True
    """

    position: Position
    given: Board | None = None  #: the starting board, if it was given rather than drawn
    history: str = ""  #: a letter for each move
    tiles: bytes = b""  #: those that moves brought with them, as `record.replay` takes them

    @classmethod
    def new(
        cls,
        *,
        size: int | None = None,
        spawn: Spawn | str = Spawn.EVEN,
        seed: str | None = None,
        board: Sequence[Sequence[int]] | None = None,
    ) -> "Game":
        """Start a game. The seed defaults to a secret one, the size to the board's, or 4."""
        given = None if board is None else Board.from_rows(board)
        if size is None:
            size = given.size if given else Rules().size
        if seed is None:
            seed = secrets.token_hex(16)
        rules = Rules(size, spawn_rule(spawn))
        return cls(Position.opening(rules, seed, given), given)

    @classmethod
    def replay(cls, record: Record) -> "Game":
        """The game that a record describes. Raises IllegalMove if there is none."""
        position = play_out(record.opening(), record.moves, record.tiles)
        return cls(position, record.board, record.moves, record.tiles)

    def move(self, direction: Direction, tile: Tile | None = None) -> "tuple[Game, Step | None]":
        """The game after a move, and what it did: this game and None if nothing.

        The seed deals the new tile, unless one is given as (cell, value).
        """
        position, step = self.position.move(direction, tile)
        if step is None:
            return self, None
        tiles = self.tiles.ljust(self.moves, b"\0") + bytes([pack(tile)]) if tile else self.tiles
        return build(Game, (position, self.given, self.history + LETTERS[direction], tiles)), step

    @property
    def record(self) -> Record:
        """Of version 1, unless a move brought its own tile."""
        seeded = Record(self.rules, self.position.seed, self.given, self.history)
        if not self.tiles:
            return seeded
        return Record.listing_tiles(seeded.opening(), self.history, self.tiles)

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def score(self) -> int:
        return self.position.score

    @property
    def moves(self) -> int:
        return self.position.moves

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def over(self) -> bool:
        return self.position.board.stuck
