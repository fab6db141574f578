"""Hints and reviews."""

from flask import Blueprint, Response
from msgspec import Struct

from game import Direction
from game.coach.review import Mistake
from game.play import coaching
from game.web import answers
from game.web.answers import State, as_json
from game.web.bodies import AtRev, read_body
from game.web.changes import Command, change, transact
from game.web.openapi import describe
from game.web.session import current_session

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
    current_session().count_request(_HINT_COST)
    player, _ = change(Command("hint", coaching.take_hint), read_body(AtRev).rev)
    advice = coaching.advice_for(player.game)
    values = {
        way: round(advice.values[way], 1) if way in advice.values else None for way in Direction
    }
    given = Hint(advice.direction, values, advice.depth, advice.by_network)
    return as_json(Hinted(**answers.state_fields(player), hint=given))


@routes.get("/games/<id>/review")
@describe(GameReview, unfinished=GameReview)
def review(id: str) -> Response:
    """The review of a finished 4x4 game. Ask again while the answer is 202."""
    current_session().count_request(_REVIEW_COST)
    game = transact(lambda draft: draft.finished_game(id))
    found, advanced = coaching.review_some(current_session().store.database, game)
    if advanced:
        transact(lambda draft: coaching.keep_review(draft, game, found))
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
