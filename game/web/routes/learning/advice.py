"""The coach's advice as JSON, with its reasons as sentences in the visitor's language."""

from msgspec import Struct

from game import Board, Direction
from game.coach.reasons import Reason
from game.coach.teaching import Suggestion
from game.play.learning.marks import marked_cells
from game.web.languages import fill_blanks
from game.web.pages import visitors_words

Rows = list[list[int]]


class Hint(Struct, kw_only=True):
    dir: Direction
    values: dict[Direction, float | None]
    depth: int
    in_points: bool
    suggested: Direction
    reason: str
    reason_kind: str
    marked: list[int]
    after: dict[Direction, Rows | None]


def hint_of(suggestion: Suggestion) -> Hint:
    strongest = suggestion.strongest
    values = {way: round(value, 1) for way, value in strongest.values.items()}
    return Hint(
        dir=strongest.direction,
        values={way: values.get(way) for way in Direction},
        depth=strongest.depth,
        in_points=strongest.by_network,
        suggested=suggestion.direction,
        reason=sentence(suggestion.reason),
        reason_kind=suggestion.reason.kind,
        marked=marked_cells(suggestion.board, suggestion.reason),
        after={way: rows_after(suggestion.board, way) for way in Direction},
    )


def rows_after(board: Board, direction: Direction) -> Rows | None:
    """After the slide, and before the new tile."""
    slide = board.slide(direction)
    return slide.board.rows if slide else None


def sentence(reason: Reason) -> str:
    words, entry = visitors_words(), f"reason.{reason.kind}"
    # Some chances have a plainer wording of their own, such as "one time in two".
    text = words.get(f"{entry}_{reason.facts.get('tenths')}") or words[entry]
    moves = {"better": words[f"play.{reason.better}"], "other": words[f"play.{reason.other}"]}
    return fill_blanks(text, {**reason.facts, **moves})
