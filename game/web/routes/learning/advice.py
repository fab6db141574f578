"""The coach's advice as JSON, with its reasons as sentences in the visitor's language."""

from functools import reduce

from msgspec import Struct

from game import Board, Direction
from game.coach.gains import Point
from game.coach.reasons import Reason
from game.coach.teaching import Suggestion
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
    aside: str | None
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
        aside=visitors_words()["aside.other_size"] if suggestion.rough else None,
        marked=suggestion.reason.marked,
        after={way: rows_after(suggestion.board, way) for way in Direction},
    )


def rows_after(board: Board, direction: Direction) -> Rows | None:
    """After the slide, and before the new tile."""
    slide = board.slide(direction)
    return slide.board.rows if slide else None


def sentence(reason: Reason) -> str:
    """It begins with the better move."""
    words = visitors_words()
    moves = {"better": words[f"play.{reason.better}"], "other": words[f"play.{reason.other}"]}

    def say(entry: str, point: Point, **more: str) -> str:
        odds = words.get(f"odds.{point.facts.get('tenths')}")
        return fill_blanks(words[entry], {**point.facts, **moves, **more, "odds": odds})

    said = [say(f"reason.{point.kind}", point) for point in reason.points]
    if reason.caveat:
        point, excuse = reason.caveat
        two_moves = "{{other}}" in words[f"reason.{reason.kind}"]
        it = moves["better"] if two_moves else words["reason.it"]
        said.append(say(f"caveat.{point.kind}", point, it=it, excuse=words[f"excuse.{excuse}"]))
    return reduce(
        lambda first, then: fill_blanks(words["reason.and"], {"first": first, "then": then}), said
    )
