"""Taking up the challenge of a shared game, and its link's table of results."""

from datetime import datetime

from msgspec import Struct

from game.play import moderation, policy
from game.play.sharing import challenges, friends
from game.web import answers, current
from game.web.answers import State, Summary, moment, summary
from game.web.bodies import AtRev, Body, Named
from game.web.views import Routes

routes = Routes("challenges")


class TakingUp(AtRev, frozen=True, kw_only=True):
    resume: bool = False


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
    top_tile: int
    undone: bool
    hinted: bool
    own_link: bool
    public: bool  #: this is a leaderboard entry's table, which anyone can find
    seed_known: bool = True  #: to all who play a shared game, so these scores are not ranked
    full: bool
    results: list[Result]
    attempt: Summary | None  #: this player's latest
    best: Summary | None  #: their highest finished one
    to_send: str | None  #: the id of their attempt that would gain them a place, or a better one
    moderator: bool  #: this browser may remove any name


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
            own=result.player_id == table.viewer_id,
            removable=table.removable(result),
        )
        for rank, result in table.rows
    ]
    shared, best, to_send = table.shared.game, friends.best_of(table.attempts), table.to_send
    return Results(
        name=table.shared.name,
        score=shared.score,
        top_tile=shared.position.board.top_tile,
        undone=policy.undone(shared),
        hinted=policy.hinted(shared),
        public=table.shared.public,
        own_link=table.own_link,
        full=table.full,
        results=results,
        attempt=summary(table.attempts[0]) if table.attempts else None,
        best=summary(best) if best else None,
        to_send=to_send.id if to_send else None,
        moderator=moderation.is_moderator(current.caller()),
    )


@routes.post("/replays/<token>/challenge")
def take_up(token: str, body: TakingUp) -> State:
    """Start the game that a link shows, to beat its score, or `resume` an unfinished attempt."""
    idempotency, caller = body.idempotency, current.caller()
    current.count_if_newcomer(caller)
    return answers.state(challenges.take_up(caller, idempotency, token, resume=body.resume))


@routes.get("/replays/<token>/results")
def results(token: str) -> Results:
    """The results of those who took up a link's challenge."""
    return _results(challenges.table(current.caller(), token))


@routes.post("/games/<id>/result", slow=True)
def enter(id: str, body: Named) -> Results:
    """Add a finished challenge to its link's results."""
    return _results(challenges.enter(current.caller(), id, body.name))


@routes.post("/replays/<token>/results/<id>/remove")
def remove(token: str, id: str, body: Body) -> Results:
    """Remove one's own result, or any from one's own link."""
    return _results(challenges.remove(current.caller(), token, id))
