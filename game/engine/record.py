"""A game written down: enough to play it again exactly, on any machine.

Version 1 gives a seed, which deals the tiles. Version 2 lists every tile, and has no seed.
"""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from game.engine.board import Board
from game.engine.errors import IllegalMove, Malformed
from game.engine.position import Position, Step
from game.engine.rules import Rules
from game.engine.slide import BY_LETTER
from game.engine.spawn import pack, unpack

VERSIONS = (1, 2)


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    seed: str | None
    board: Board | None = None  #: the starting board, unless the seed dealt it
    moves: str = ""  #: one of L, R, U and D for each move
    tiles: bytes = b""  #: if there is no seed, each move's new tile, as `spawn.pack` gives it

    def __post_init__(self) -> None:
        if not isinstance(self.moves, str) or not set(self.moves) <= BY_LETTER.keys():
            raise Malformed("moves must be text made of the letters L, R, U and D")
        whole = self.board and len(self.tiles) == len(self.moves) and 0 not in self.tiles
        if self.seed is None and not whole:
            raise Malformed("a record with no seed needs its board, and a tile for each move")
        if self.seed is not None and self.tiles:
            raise Malformed("a record has a seed or its tiles, not both")

    @classmethod
    def listing_tiles(cls, opening: Position, moves: str, tiles: bytes = b"") -> "Record":
        """Of version 2, which tells nothing of the tiles to come."""
        dealt = bytes(pack(step.spawn) for _, step in replay(opening, moves, tiles))
        return cls(opening.rules, None, opening.board, moves, dealt)

    @property
    def version(self) -> int:
        return 2 if self.seed is None else 1

    def opening(self) -> Position:
        """With no seed, it gets a secret one for the moves that are yet to be made."""
        seed = secrets.token_hex(16) if self.seed is None else self.seed
        return Position.opening(self.rules, seed, self.board)

    def to_json(self) -> str:
        rows = self.board and self.board.rows
        fields = {
            "version": self.version,
            "rules": {"size": self.rules.size, "spawn": self.rules.spawn},
            "start": {"board": rows} if self.seed is None else {"seed": self.seed, "board": rows},
            "moves": self.moves,
        }
        return json.dumps(fields | {"tiles": self.tiles.hex()} if self.seed is None else fields)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Record":
        try:
            fields = json.loads(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise Malformed(f"not a game record: {error}") from None
        return cls.from_fields(fields)

    @classmethod
    def from_fields(cls, fields: Any) -> "Record":
        """From JSON that has been parsed already."""
        try:
            version, rules, start = fields["version"], fields["rules"], fields["start"]
            if type(version) is not int or version not in VERSIONS:
                raise Malformed(f"record has version {version!r}; this release reads 1 and 2")
            return cls(
                Rules(rules["size"], rules["spawn"]),
                start["seed"] if version == 1 else None,
                None if start["board"] is None else Board.from_rows(start["board"]),
                fields["moves"],
                b"" if version == 1 else bytes.fromhex(fields["tiles"]),
            )
        except Malformed:
            raise
        except KeyError as error:
            raise Malformed(f"record lacks the field {error}") from None
        except (ValueError, TypeError) as error:
            raise Malformed(f"not a game record: {error}") from None


def replay(position: Position, moves: str, tiles: bytes = b"") -> Iterator[tuple[Position, Step]]:
    """Play written moves from a position, giving the position after each and what it did.

    A move whose byte in `tiles` is 0, or missing, has the tile that the seed deals.
    """
    for letter, tile in zip_longest(moves, tiles[: len(moves)]):
        position, step = position.move(BY_LETTER[letter], unpack(tile) if tile else None)
        if step is None:
            raise IllegalMove(f"move {position.moves + 1} ({letter}) changes nothing")
        yield position, step


def play_out(position: Position, moves: str, tiles: bytes = b"") -> Position:
    """The position that written moves lead to."""
    last = position
    for reached, _ in replay(position, moves, tiles):
        last = reached
    return last
