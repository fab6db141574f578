"""The coach's move on any board."""

from flask import Blueprint, Response, request
from msgspec import Struct

from game.play.learning import analysis
from game.web import current
from game.web.answers import as_json
from game.web.bodies import WrittenBoard, read_body
from game.web.openapi import describe
from game.web.routes.learning.advice import Hint, hint_of

routes = Blueprint("analysis", __name__)


class Analysis(Struct):
    board: list[list[int]]
    hint: Hint


@routes.post("/analyse")
@describe(Analysis, WrittenBoard)
def analyse() -> Response:
    """The coach's move on a board given as rows or as text. Needs no player."""
    current.parts().limits.count_analysis(request.remote_addr or "")
    body = read_body(WrittenBoard)
    board, suggestion = analysis.analyse(body.written, body.spawn)
    return as_json(Analysis(board.rows, hint_of(suggestion)))
