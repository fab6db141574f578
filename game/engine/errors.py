"""The ways in which input to the engine can be wrong."""

from enum import StrEnum


class Malformed(ValueError):
    """A board, rule, direction or record that makes no sense."""


class IllegalMove(ValueError):
    """A well-formed record holds a move that changes nothing, so no game produced it."""


class Cause(StrEnum):
    """Why a written board cannot be read."""

    EMPTY = "empty"
    SIZE = "size"
    ROW_LENGTH = "row_length"
    BAD_CELL = "bad_cell"
    AMBIGUOUS = "ambiguous"


class Unreadable(Malformed):
    """A written board that is refused, with the row (from 1) and the cell at fault, if any."""

    def __init__(
        self, cause: Cause, message: str, row: int | None = None, cell: str | None = None
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.row = row
        self.cell = cell
