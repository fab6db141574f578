"""Watching a game again: one's own, or anyone's by its link."""

import secrets
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position, Step
from game.play import policy
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store import games
from game.store.documents import SavedGame

_MOVES_AN_EXCERPT = 64


class Excerpt(NamedTuple):
    game: SavedGame
    seed: str | None  #: if it may be seen
    open_to_study: bool
    analysable: bool
    first: Position
    later: list[tuple[Position, Step]]


def own_excerpt(visit: Visit, game_id: str, start: int) -> Excerpt:
    return visit.change(lambda draft: _excerpt(draft, draft.own_game(game_id), start))


def shared_excerpt(visit: Visit, token: str, start: int) -> Excerpt:
    return _excerpt(visit.draft(), shared_game(visit, token), start)


def shared_game(visit: Visit, token: str) -> SavedGame:
    game = games.load_linked(visit.database, token)
    if game is None:
        raise NotFound("There is no replay at this address. Its player may have deleted it.")
    if policy.replays_hidden(visit.draft(), game.day):
        raise NotPossible(
            "A daily game is hidden until its day has ended in UTC and your own attempt is over."
        )
    return game


def share(visit: Visit, game_id: str) -> str:
    """Make a finished game public, and give the token of its link."""
    return visit.change(lambda draft: with_link(draft, draft.finished_game(game_id))).token


def with_link(draft: Draft, game: SavedGame) -> SavedGame:
    if not game.token:
        game = replace(game, token=secrets.token_urlsafe(16))
        draft.amend(game)
        draft.writes.append(partial(games.put_link, game))
    return game


def _excerpt(viewer: Draft, game: SavedGame, start: int) -> Excerpt:
    past = Past(viewer.database, game)
    first = past.position(min(start, game.moves))
    later = list(past.walk(first, min(first.moves + _MOVES_AN_EXCERPT, game.moves)))
    seed = policy.visible_seed(viewer, game)
    may_study, analysable = policy.open_to_study(viewer, game), policy.analysable(viewer, game)
    return Excerpt(game, seed, may_study, analysable, first, later)
