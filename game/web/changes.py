"""Applying a request to a player exactly once, whatever else is going on."""

import random
import time
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from flask import request
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game import Direction, Step
from game.play import moving
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.past import Past
from game.store.documents import Player, Receipt
from game.store.errors import Damaged, Unavailable
from game.web.errors import BadRequest, Stale
from game.web.session import current_session

_PATIENCE_SECONDS = 10
_LONGEST_KEY = 255

Result = TypeVar("Result")


class Command(NamedTuple):
    """Any change but moves. `asked` tells a repeat from another use of the same key."""

    asked: str
    act: Callable[[Draft], None]


class Moves(NamedTuple):
    directions: Sequence[Direction]
    #: Whether these may begin with the directions already played under the same key.
    extend: bool = False


def change(wanted: Command | Moves, rev: int | UnsetType) -> tuple[Player, list[Step]]:
    """Change the game in play, under the request's `rev` and Idempotency-Key."""
    key = idempotency_key()

    def work(draft: Draft) -> tuple[Player, list[Step]]:
        steps = _apply(draft, wanted, rev, key)
        if draft.updated:
            receipt = _receipt(key, wanted, len(steps)) if key else None
            draft.updated = replace(draft.updated, receipt=receipt)
        return draft.player, steps

    return transact(work)


def transact(work: Callable[[Draft], Result]) -> Result:
    """Do some work on the newest state and store it, trying again if that was overtaken."""
    session = current_session()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        draft = session.draft()
        try:
            result = work(draft)
        except (Damaged, NotFound, NotPossible):
            # A rival may just have removed the page or game that this was about to read.
            session.reload()
            if session.row.version == draft.row.version:
                raise
            continue
        if not (draft.updated or draft.writes) or session.commit(draft.player, draft.writes):
            return result
        time.sleep(random.uniform(0, 0.003))  # so that rivals do not collide again
        session.reload()
    raise Unavailable("too many requests are changing one player at once")


def _apply(draft: Draft, wanted: Command | Moves, rev: int | UnsetType, key: str) -> list[Step]:
    if player := draft.row.player:
        if player.receipt and player.receipt.key == key:
            return _repeat(draft, wanted, player.receipt)
        if rev is not UNSET and rev != player.rev:
            raise Stale(player)
    if isinstance(wanted, Moves):
        return moving.move(draft, wanted.directions)
    wanted.act(draft)
    return []


def _repeat(draft: Draft, wanted: Command | Moves, receipt: Receipt) -> list[Step]:
    """The steps of the latest change, and of any directions that now extend it."""
    more: Sequence[Direction] = ()
    if isinstance(wanted, Moves) and wanted.extend:
        wanted, more = Moves(wanted.directions[: receipt.dirs]), wanted.directions[receipt.dirs :]
    if receipt != _receipt(receipt.key, wanted, receipt.steps):
        raise BadRequest("Idempotency-Key was just used for a different request. Send a new one.")
    if not receipt.steps:
        return []
    return Past(draft.database, draft.game).last_steps(receipt.steps) + moving.move(draft, more)


def _receipt(key: str, wanted: Command | Moves, steps: int) -> Receipt:
    directions = wanted.directions if isinstance(wanted, Moves) else ()
    asked = wanted.asked if isinstance(wanted, Command) else " ".join(directions)
    return Receipt(key, blake2b(asked.encode(), digest_size=8).hexdigest(), len(directions), steps)


def idempotency_key() -> str:
    key: str = request.environ.get("HTTP_IDEMPOTENCY_KEY", "")
    if len(key) > _LONGEST_KEY:
        raise BadRequest(f"Idempotency-Key must have at most {_LONGEST_KEY} characters.")
    return key
