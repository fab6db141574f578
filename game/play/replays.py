"""Watching a game again: one's own, or anyone's by its link."""

import secrets
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position, Step
from game.play import names, policy
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store import links
from game.store.database import Database
from game.store.documents import SavedGame
from game.store.links import Shared

_MOVES_AN_EXCERPT = 64


class Excerpt(NamedTuple):
    game: SavedGame
    first: Position
    later: list[tuple[Position, Step]]


def own_excerpt(visit: Visit, game_id: str, start: int) -> Excerpt:
    return visit.change(lambda draft: _excerpt(draft.database, draft.own_game(game_id), start))


def shared_excerpt(visit: Visit, token: str, start: int) -> Excerpt:
    return _excerpt(visit.database, shared(visit, token).game, start)


def shared(visit: Visit, token: str) -> Shared:
    found = links.load(visit.database, token)
    if found is None:
        raise NotFound("There is no replay at this address. Its player may have deleted it.")
    if policy.board_open(found.game.day):
        raise NotPossible(
            "A daily game is hidden until its board closes, six hours after its day ends in UTC."
        )
    return found


def share(visit: Visit, game_id: str, name: str | None) -> str:
    """Make a finished game public, and give the token of its link.

    A blank name takes the link's name away, and None leaves it as it is.
    """
    shown = names.clean(name) if name and not name.isspace() else None

    def work(draft: Draft) -> str:
        token = with_link(draft, draft.finished_game(game_id)).token
        if name is not None:
            draft.writes.append(partial(links.set_name, token, shown))
        return token

    return visit.change(work)


def with_link(draft: Draft, game: SavedGame) -> SavedGame:
    if not game.token:
        game = replace(game, token=secrets.token_urlsafe(16))
        draft.amend(game)
        draft.writes.append(partial(links.put, game))
    return game


def _excerpt(database: Database, game: SavedGame, start: int) -> Excerpt:
    past = Past(database, game)
    first = past.position(min(start, game.moves))
    later = list(past.walk(first, min(first.moves + _MOVES_AN_EXCERPT, game.moves)))
    return Excerpt(game, first, later)
