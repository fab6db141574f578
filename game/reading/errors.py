"""The refusal of a written board."""

from enum import StrEnum

from game.engine.errors import Malformed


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
