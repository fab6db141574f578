"""The coach's move on any board."""

from flask import request
from msgspec import Struct

from game.play.learning import analysis
from game.web import current
from game.web.bodies import WrittenBoard
from game.web.routes.learning.advice import Hint, hint_of
from game.web.views import Routes

routes = Routes("analysis")


class Analysis(Struct):
    board: list[list[int]]
    hint: Hint


@routes.post("/analyse")
def analyse(body: WrittenBoard) -> Analysis:
    """The coach's move on a board given as rows or as text. Needs no player."""
    current.parts().limits.count_analysis(request.remote_addr or "")
    board, suggestion = analysis.analyse(body.written, body.spawn)
    return Analysis(board.rows, hint_of(suggestion))
