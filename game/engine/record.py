"""A game written down: enough to play it again exactly, on any machine."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.engine.board import Board
from game.engine.errors import IllegalMove, Malformed
from game.engine.position import Position, Step
from game.engine.rules import Rules
from game.engine.slide import BY_LETTER
from game.engine.spawn import METHODS


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    seed: str
    board: Board | None = None  #: the starting board, if it was given rather than drawn
    moves: str = ""  #: one of L, R, U and D for each move
    version: int = 1  #: the spawn method that dealt it

    def __post_init__(self) -> None:
        if type(self.version) is not int or self.version not in METHODS:
            known = ", ".join(map(str, METHODS))
            raise Malformed(f"record has version {self.version!r}; this release reads {known}")
        if not isinstance(self.moves, str) or not set(self.moves) <= BY_LETTER.keys():
            raise Malformed("moves must be text made of the letters L, R, U and D")

    def to_json(self) -> str:
        return json.dumps(
            {
                "version": self.version,
                "rules": {"size": self.rules.size, "spawn": self.rules.spawn},
                "start": {"seed": self.seed, "board": self.board and self.board.rows},
                "moves": self.moves,
            }
        )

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
            rules, start = fields["rules"], fields["start"]
            return cls(
                Rules(rules["size"], rules["spawn"], fields["version"]),
                start["seed"],
                None if start["board"] is None else Board.from_rows(start["board"]),
                fields["moves"],
                fields["version"],
            )
        except Malformed:
            raise
        except KeyError as error:
            raise Malformed(f"record lacks the field {error}") from None
        except (ValueError, TypeError) as error:
            raise Malformed(f"not a game record: {error}") from None


def replay(position: Position, moves: str) -> Iterator[tuple[Position, Step]]:
    """Play written moves from a position, giving the position after each and what it did."""
    for letter in moves:
        position, step = position.move(BY_LETTER[letter])
        if step is None:
            raise IllegalMove(f"move {position.moves + 1} ({letter}) changes nothing")
        yield position, step


def play_out(position: Position, moves: str) -> Position:
    """The position that written moves lead to."""
    last = position
    for reached, _ in replay(position, moves):
        last = reached
    return last
