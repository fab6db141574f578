"""A player's own games and data."""

from typing import Annotated

from flask import after_this_request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.play.history import improvement, listing
from game.play.trend import FEWEST_COMPARED, Trend
from game.web import current, pages
from game.web.answers import GameRules, Summary, rules_of, summary
from game.web.bodies import Body, Query
from game.web.views import Routes

routes = Routes("history")


class Paging(Query, frozen=True, kw_only=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000, description="a page number, from 1")] = 1


class GameTotals(Struct, kw_only=True):
    games: int
    won: int
    own_won: int  #: not in practice
    win_rate: float
    moves: int


class Improvement(Struct, kw_only=True):
    rules: GameRules
    games: int
    games_needed: int
    best_tile: int
    recent: improvement.Recent
    lately: improvement.Period
    before: improvement.Period | None
    trend: Trend | None
    scores: list[int]


class History(Struct, kw_only=True):
    games: list[Summary]
    page: int
    pages: int
    totals: GameTotals
    best_ids: list[str]
    improvement: list[Improvement]


class Forgotten(Struct, omit_defaults=True):
    deleted: bool
    signed_out: bool = False  #: this browser was signed out of another player, who is not deleted


def _improvement(found: improvement.Improvement) -> Improvement:
    return Improvement(
        rules=rules_of(found.rules),
        games=found.games,
        games_needed=max(0, 2 * FEWEST_COMPARED - found.games),
        best_tile=found.best_tile,
        recent=found.recent,
        lately=found.lately,
        before=found.before,
        trend=found.trend,
        scores=[game.score for game in reversed(found.latest)],
    )


@routes.get("/games", slow=True)
def games(query: Paging) -> History:
    """A page of this player's games, the one played last first, with their totals."""
    found = listing.read(current.caller(), query.page)
    totals = found.totals
    return History(
        games=[summary(game) for game in found.games],
        page=query.page,
        pages=found.pages,
        totals=GameTotals(**asdict(totals), win_rate=round(totals.won / (totals.games or 1), 4)),
        best_ids=found.best_ids,
        improvement=[_improvement(one) for one in found.improvement],
    )


@routes.get("/games/<id>")
def one_game(id: str) -> Summary:
    """One of this player's games."""
    return summary(current.caller().find(id))


@routes.post("/forget")
def forget(body: Body) -> Forgotten:
    """Delete this player, with their games, links and leaderboard entries."""
    caller, signed_out = current.caller(), current.was_signed_out()
    deleted = listing.forget(caller)
    current.session().clear()
    after_this_request(pages.forget_name)
    return Forgotten(deleted, signed_out)
