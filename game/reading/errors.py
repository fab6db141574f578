"""The refusal of a written board, or of a file of games."""

from enum import StrEnum

from game.engine.errors import Malformed


class Cause(StrEnum):
    """Why a written board or a file cannot be read."""

    EMPTY = "empty"
    SIZE = "size"
    ROW_LENGTH = "row_length"
    BAD_CELL = "bad_cell"
    AMBIGUOUS = "ambiguous"
    NOT_GAMES = "not_games"
    ORIGINAL_SAVE = "original_save"
    NO_GAMES = "no_games"
    UNFINISHED = "unfinished"
    DAMAGED = "damaged"
    NEWER = "newer"
    TOO_LONG = "too_long"


class Unreadable(Malformed):
    """A refusal with its cause, and for a board the row (from 1) and cell at fault, if any."""

    def __init__(
        self, cause: Cause, message: str, row: int | None = None, cell: str | None = None
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.row = row
        self.cell = cell

    def __reduce__(self) -> tuple[object, ...]:
        """An exception is otherwise unpickled from its message alone."""
        return Unreadable, (self.cause, str(self), self.row, self.cell)
