"""Watching a game again: one's own, or anyone's by its link."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position, Step
from game.play import names, policy
from game.play.caller import Caller
from game.play.draft import NAME_BYTES, Draft
from game.play.errors import NotFound, NotPossible
from game.play.move_log import MoveLog
from game.store import games, sharing
from game.store.database import Database
from game.store.documents.game import SavedGame
from game.store.sharing import Shared

_MOVES_AN_EXCERPT = 64


class Excerpt(NamedTuple):
    game: SavedGame
    first: Position
    later: list[tuple[Position, Step]]


def own_excerpt(caller: Caller, game_id: str, start: int) -> Excerpt:
    return caller.change(lambda draft: _excerpt(draft.database, draft.find(game_id), start))


def shared_excerpt(caller: Caller, token: str, start: int) -> Excerpt:
    return _excerpt(caller.database, shared(caller, token).game, start)


def shared(caller: Caller, token: str) -> Shared:
    found = sharing.load(caller.database, token)
    if found is None:
        raise NotFound("There is no replay at this address. Its player may have deleted it.")
    # A practice copy belongs to no day, but its first moves show the tiles of its family's.
    first = found.game.family and games.load(caller.database, found.owner_id, found.game.family)
    if policy.daily_open((first or found.game).day):
        raise NotPossible(
            "A daily game is hidden until its board closes, after its date has ended everywhere."
        )
    return found


def share(caller: Caller, game_id: str, name: str | None) -> str:
    """Make a finished game public, and give the token of its link.

    A blank name takes the link's name away, and None leaves it as it is.
    """
    shown = names.accepted(caller.database, name) if name and not name.isspace() else None

    def work(draft: Draft) -> str:
        token = link_to(draft, draft.find(game_id), public=False)
        if name is not None:
            draft.new_bytes += NAME_BYTES  # each new name is kept beside the earlier ones
            draft.writes.append(partial(sharing.set_name, token, shown))
        return token

    return caller.change(work)


def link_to(draft: Draft, game: SavedGame, *, public: bool) -> str:
    """The token of an ending's link for friends, or of its entry's. The game then never changes."""
    token = sharing.token_of(draft.database, policy.require_ended(game).id, public=public)
    if token is None:
        token = sharing.new_token()
        draft.save(replace(game, shared=True))
        draft.writes.append(partial(sharing.add, token, draft.player.id, game.id, public))
    return token


def _excerpt(database: Database, game: SavedGame, start: int) -> Excerpt:
    log = MoveLog(database, game)
    first = log.position(min(start, game.moves))
    later = list(log.walk(first, min(first.moves + _MOVES_AN_EXCERPT, game.moves)))
    return Excerpt(game, first, later)
