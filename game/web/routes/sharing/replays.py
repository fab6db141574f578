"""Watching a game again: one's own, or anyone's by its link."""

from datetime import date
from typing import Annotated

from flask import Response, request
from msgspec import UNSET, Meta, Struct, UnsetType

from game.play import policy
from game.play.errors import NotFound, NotPossible
from game.play.sharing import replays
from game.store.documents.game import Standing, Unranked
from game.web import current
from game.web.answers import GameRules, Move, move_of, rules_of
from game.web.bodies import Body, Name, Query, given
from game.web.pages import render
from game.web.views import Routes

routes = Routes("replays")


class From(Query, frozen=True, kw_only=True):
    start: Annotated[int, Meta(ge=0, description="a number of moves, from 0")] = 0


class Sharing(Body, frozen=True, kw_only=True):
    name: Name | UnsetType = UNSET


class Frame(Struct):
    """The game after `move` moves, and the step that led there."""

    move: int
    board: list[list[int]]
    score: int
    step: Move | None


class Replay(Struct, kw_only=True):
    rules: GameRules
    daily: date | None
    score: int
    moves: int
    seconds: float | None
    splits: dict[int, float] | None
    standing: Standing
    ranked: bool
    unranked_because: Unranked | None
    open_to_study: bool
    analysable: bool
    reviewable: bool
    seed: str | None
    frames: list[Frame]


class Link(Struct):
    url: str


def address(token: str) -> str:
    return f"{request.root_url}replays/{token}"


def _replay(excerpt: replays.Excerpt) -> Replay:
    game = excerpt.game
    return Replay(
        rules=rules_of(game.rules),
        daily=game.day,
        score=game.score,
        moves=game.moves,
        seconds=game.seconds,
        splits=game.splits,
        standing=policy.as_of_now(game).standing,
        ranked=policy.ranked(game),
        unranked_because=policy.unranked_because(game),
        open_to_study=policy.open_to_study(game),
        analysable=policy.analysable(game),
        reviewable=policy.reviewable(game),
        seed=policy.visible_seed(game),
        frames=[
            Frame(position.moves, position.board.rows, position.score, step and move_of(step))
            for position, step in ((excerpt.first, None), *excerpt.later)
        ],
    )


@routes.get("/games/<id>/replay")
def own_frames(id: str, query: From) -> Replay:
    """Some positions of one of this player's games."""
    return _replay(replays.own_excerpt(current.caller(), id, query.start))


@routes.post("/games/<id>/share")
def share(id: str, body: Sharing) -> Link:
    """Make a finished game public to anyone who has the link."""
    return Link(address(replays.share(current.caller(), id, given(body.name))))


@routes.get("/replays/<token>/frames")
def shared_frames(token: str, query: From) -> Replay:
    """Some positions of a shared game."""
    return _replay(replays.shared_excerpt(current.caller(), token, query.start))


@routes.get("/replays/<token>", strict_slashes=False)
def page(token: str) -> Response:
    """The page that shows a shared game, and offers it as a challenge."""
    try:
        game, _, name, _ = replays.shared(current.caller(), token)
    except NotFound:
        return render("replay.html", {"problem": "link.missing"}, 404)
    except NotPossible:
        return render("replay.html", {"problem": "link.hidden"}, 409)
    shared = {
        "token": token,
        "url": address(token),
        "name": name,
        "rules": rules_of(game.rules),
        "score": game.score,
        "top_tile": game.position.board.top_tile,
        "moves": game.moves,
    }
    return render("replay.html", {"shared": shared})
