"""The coach's move on any board."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from game import Direction, Spawn
from game.play.learning import analysis
from game.web.bodies import Body, Rows, SpawnRule, read_direction
from game.web.errors import BadRequest
from game.web.routes.learning.advice import Hint, hint_of, sentence
from game.web.views import Routes

routes = Routes("analysis")


class BoardToAnalyse(Body, frozen=True, kw_only=True):
    board: Rows | UnsetType = UNSET
    text: (
        Annotated[str, Meta(description="a board as text", examples=["2 2 . / . 4 . / . . 8"])]
        | UnsetType
    ) = UNSET
    spawn: SpawnRule = Spawn.EVEN
    played: Annotated[str, Meta(description="a move to judge", examples=["up"])] | UnsetType = UNSET

    @property
    def written(self) -> str | list[list[int]]:
        if self.text is UNSET and self.board is not UNSET:
            return self.board
        if self.board is UNSET and self.text is not UNSET:
            return self.text
        raise BadRequest("Give exactly one of board and text.")


class Verdict(Struct, kw_only=True):
    right: bool
    dir: Direction  #: the move played if that is right, and otherwise the better one
    reason: str
    marked: list[int]


class Analysis(Struct):
    board: list[list[int]]
    hint: Hint
    verdict: Verdict | None


@routes.post("/analyse", slow=True)
def analyse(body: BoardToAnalyse) -> Analysis:
    """The coach's move on a board given as rows or as text. Needs no player."""
    played = None if body.played is UNSET else read_direction(body.played)
    board, suggestion, judged = analysis.analyse(body.written, body.spawn, played)
    verdict = judged and Verdict(
        right=judged.right,
        dir=judged.reason.better,
        reason=sentence(judged.reason),
        marked=judged.reason.marked,
    )
    return Analysis(board.rows, hint_of(suggestion), verdict)
