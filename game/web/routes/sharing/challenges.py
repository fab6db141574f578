"""Taking up the challenge of a shared game, and its link's table of results."""

from datetime import datetime

from flask import Blueprint, Response
from msgspec import Struct

from game.play.sharing import challenges
from game.play.submitting import Verifying
from game.web import answers, current
from game.web.answers import Checking, State, as_json
from game.web.bodies import AtRev, Body, Named, read_body
from game.web.idempotency import read_idempotency
from game.web.openapi import describe
from game.web.summaries import moment

routes = Blueprint("challenges", __name__)


class Result(Struct, kw_only=True):
    id: str
    rank: int
    name: str
    score: int
    top_tile: int
    moves: int
    undone: bool
    hinted: bool
    submitted: datetime
    own: bool
    removable: bool


class Results(Struct, kw_only=True):
    name: str | None
    score: int
    own_link: bool
    seed_known: bool = True  #: to all who play a shared game, so these scores are not ranked
    full: bool
    results: list[Result]


def _results(table: challenges.Table) -> Results:
    results = [
        Result(
            id=result.id,
            rank=rank,
            name=result.name,
            score=result.score,
            top_tile=result.top_tile,
            moves=result.moves,
            undone=result.undone,
            hinted=result.hinted,
            submitted=moment(result.submitted),
            own=own,
            removable=removable,
        )
        for rank, result, own, removable in table.rows
    ]
    return Results(
        name=table.shared.name,
        score=table.shared.game.line.score,
        own_link=table.own_link,
        full=table.full,
        results=results,
    )


@routes.post("/replays/<token>/challenge")
@describe(State, AtRev)
def take_up(token: str) -> Response:
    """Start the game that a link shows, to beat its score."""
    idempotency, visit = read_idempotency(read_body(AtRev)), current.visit()
    current.count_if_newcomer(visit)
    return as_json(answers.state(challenges.take_up(visit, idempotency, token)))


@routes.get("/replays/<token>/results")
@describe(Results)
def results(token: str) -> Response:
    """The results of those who took up a link's challenge."""
    return as_json(_results(challenges.table(current.visit(), token)))


@routes.post("/games/<id>/result")
@describe(Results, Named, unfinished=Checking)
def enter(id: str) -> Response:
    """Add a finished challenge to its link's results. Ask again while the answer is 202."""
    outcome = challenges.enter(current.visit(), id, read_body(Named).name)
    if isinstance(outcome, Verifying):
        return answers.checking(outcome)
    return as_json(_results(outcome))


@routes.post("/replays/<token>/results/<id>/remove")
@describe(Results, Body)
def remove(token: str, id: str) -> Response:
    """Remove one's own result, or any from one's own link."""
    read_body(Body)
    return as_json(_results(challenges.remove(current.visit(), token, id)))
