"""The key that lets another browser join a player, and signing the others out."""

import secrets
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from msgspec import Struct

from game.play.devices.merging import Merged, merge
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.visit import Visit, patience_deadline
from game.store import devices, players
from game.store.documents.profile import Profile

_KEY_BYTES = 16


class Devices(Struct):
    linked: bool  #: whether there is a key
    browsers: int


class Joined(NamedTuple):
    profile: Profile
    merged: Merged


def status(visit: Visit) -> Devices:
    database, player = visit.database, visit.player
    return Devices(
        devices.has_key(database, player.id), len(devices.of_player(database, player.id))
    )


def link(visit: Visit) -> str:
    """A new key, which voids the last. Only its digest is kept, so it cannot be shown again."""
    key = secrets.token_urlsafe(_KEY_BYTES)

    def work(draft: Draft) -> None:
        draft.writes.append(partial(devices.replace_key, draft.player.id, _digest(key)))
        # A browser from an earlier release has no label, and is about to be listed elsewhere.
        draft.writes.append(partial(devices.relabel, visit.session_id, visit.label))

    visit.change(work)
    return key


def unlink(visit: Visit) -> Devices:
    """Void the key, and sign out every browser but this one."""

    def work(draft: Draft) -> Devices:
        draft.writes.append(partial(devices.void_key, draft.player.id))
        draft.writes.append(partial(devices.sign_out_others, draft.player.id, visit.session_id))
        return Devices(linked=False, browsers=1)

    return visit.change(work)


def join(visit: Visit, key: str) -> Joined:
    """Make this browser the key's player. If it has a player already, that one is merged in."""
    deadline = patience_deadline()
    while True:
        owner, joiner = players.load_by_key(visit.database, _digest(key)), visit.player
        if owner is None:
            raise NotFound("This key is unknown, or has been voided. Ask for a new link.")
        if owner.profile is None:
            raise NotPossible("This player's data is damaged. Start a game on their device first.")
        if owner.id == joiner.id:
            return Joined(owner.profile, Merged(0, 0, 0))
        draft = Draft(visit.database, owner)
        if joiner.is_new:
            merged, merged_in = Merged(0, 0, 0), None
            draft.writes.append(
                partial(devices.add_joined, owner.id, visit.session_id, visit.label)
            )
        else:
            merged, merged_in = merge(draft, Draft(visit.database, joiner)), joiner
        if saved := players.save(visit.database, owner, draft.profile, draft.writes, merged_in):
            visit.become(saved)
            return Joined(draft.profile, merged)
        visit.recover_from_collision(deadline)


def _digest(key: str) -> str:
    return blake2b(key.encode(), digest_size=16).hexdigest()
