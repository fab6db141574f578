"""Watching a game again: one's own, or anyone's by its link."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position, Step
from game.play import names, policy
from game.play.draft import Draft, ending_of
from game.play.errors import NotFound, NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store import sharing
from game.store.database import Database
from game.store.documents.game import Fact, SavedGame
from game.store.sharing import Shared

_MOVES_AN_EXCERPT = 64


class Excerpt(NamedTuple):
    game: SavedGame
    first: Position
    later: list[tuple[Position, Step]]


def own_excerpt(visit: Visit, line_id: str, start: int) -> Excerpt:
    return visit.change(lambda draft: _excerpt(draft.database, draft.find(line_id), start))


def shared_excerpt(visit: Visit, token: str, start: int) -> Excerpt:
    return _excerpt(visit.database, shared(visit, token).game, start)


def shared(visit: Visit, token: str) -> Shared:
    found = sharing.load(visit.database, token)
    if found is None:
        raise NotFound("There is no replay at this address. Its player may have deleted it.")
    if policy.daily_open(found.game.day):
        raise NotPossible(
            "A daily game is hidden until its board closes, after its date has ended everywhere."
        )
    return found


def share(visit: Visit, line_id: str, name: str | None) -> str:
    """Make a finished game public, and give the token of its link.

    A blank name takes the link's name away, and None leaves it as it is.
    """
    shown = names.clean(name) if name and not name.isspace() else None

    def work(draft: Draft) -> str:
        game = make_public(draft, draft.find(line_id))
        token = ending_of(game).token
        draft.writes.append(partial(sharing.put_for_friends, token, game.id))
        if name is not None:
            draft.writes.append(partial(sharing.set_name, token, shown))
        return token

    return visit.change(work)


def make_public(draft: Draft, game: SavedGame) -> SavedGame:
    """Save an ending as one that others may see, by either kind of link. It then never changes."""
    ending = ending_of(game)
    token = ending.token or sharing.new_token()
    game = replace(game.noting(Fact.SHARED), line=replace(ending, token=token))
    draft.save(game)
    return game


def _excerpt(database: Database, game: SavedGame, start: int) -> Excerpt:
    past = Past(database, game)
    first = past.position(min(start, game.line.moves))
    later = list(past.walk(first, min(first.moves + _MOVES_AN_EXCERPT, game.line.moves)))
    return Excerpt(game, first, later)
