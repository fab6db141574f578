"""Hints and reviews."""

from flask import Blueprint, Response
from msgspec import Struct

from game import Direction
from game.coach.review import Mistake
from game.play import coaching
from game.web import answers, current
from game.web.answers import State, as_json
from game.web.bodies import AtRev, read_body
from game.web.openapi import describe
from game.web.repeats import read_once

routes = Blueprint("coach", __name__)

#: What these count for in a player's rate limit, beside the one that every request does.
_HINT_COST = 3
_REVIEW_COST = 9


class Hint(Struct):
    dir: Direction
    values: dict[Direction, float | None]
    depth: int
    in_points: bool


class Hinted(State, kw_only=True):
    hint: Hint


class GameReview(Struct, kw_only=True):
    done: bool
    progress: float
    moves: int
    judged: int
    accuracy: float | None
    chart: list[tuple[int, int]]
    mistakes: list[Mistake]


@routes.post("/hint")
@describe(Hinted, AtRev)
def hint() -> Response:
    """The coach's move. The game becomes unranked and no longer raises the best score."""
    current.count_request(_HINT_COST)
    once = read_once(read_body(AtRev))
    progress, advice = coaching.hint(current.visit(), once)
    values = {
        way: round(advice.values[way], 1) if way in advice.values else None for way in Direction
    }
    given = Hint(advice.direction, values, advice.depth, advice.by_network)
    return as_json(Hinted(**answers.state_fields(progress), hint=given))


@routes.get("/games/<id>/review")
@describe(GameReview, unfinished=GameReview)
def review(id: str) -> Response:
    """The review of a finished 4x4 game. Ask again while the answer is 202."""
    current.count_request(_REVIEW_COST)
    found = coaching.review(current.visit(), id)
    answer = GameReview(
        done=found.done,
        progress=round(found.seen / found.moves, 3),
        moves=found.moves,
        judged=found.judged,
        accuracy=found.accuracy,
        chart=found.chart,
        mistakes=found.mistakes,
    )
    return as_json(answer, 200 if found.done else 202)
