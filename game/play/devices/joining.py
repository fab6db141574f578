"""The key that lets another browser join a player, and signing the others out."""

import secrets
from functools import partial
from typing import NamedTuple

from game.play.caller import Caller, patience_deadline
from game.play.devices.merging import Merged, merge
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.store import devices, players
from game.store.digests import digest_of
from game.store.documents.profile import Profile

_KEY_BYTES = 16


class Joined(NamedTuple):
    profile: Profile
    merged: Merged


def issue_key(caller: Caller) -> str:
    """A new key, which voids the last. Only its digest is kept, so it cannot be shown again."""
    key = secrets.token_urlsafe(_KEY_BYTES)

    def work(draft: Draft) -> None:
        draft.writes.append(partial(devices.replace_key, draft.player.id, digest_of(key)))
        # A browser from an earlier release has no label, and is about to be listed elsewhere.
        draft.writes.append(partial(devices.relabel, caller.session_id, caller.label))

    caller.change(work)
    return key


def sign_out_others(caller: Caller) -> None:
    """Void the key, and sign out every browser but this one."""

    def work(draft: Draft) -> None:
        draft.writes.append(partial(devices.void_key, draft.player.id))
        draft.writes.append(partial(devices.sign_out_others, draft.player.id, caller.session_id))

    caller.change(work)


def join(caller: Caller, key: str) -> Joined:
    """Make this browser the key's player. If it has a player already, that one is merged in."""
    deadline = patience_deadline()
    while True:
        owner, joiner = players.load_by_key(caller.database, digest_of(key)), caller.player
        if owner is None:
            raise NotFound("This key is unknown, or has been voided. Ask for a new link.")
        if owner.profile is None:
            raise NotPossible("This player's data is damaged. Start a game on their device first.")
        if owner.id == joiner.id:
            return Joined(owner.profile, Merged(0, 0, 0))
        draft = Draft(caller.database, owner)
        if joiner.is_new:
            merged, merged_in = Merged(0, 0, 0), None
            draft.writes.append(
                partial(devices.add_joined, owner.id, caller.session_id, caller.label)
            )
        else:
            merged, merged_in = merge(draft, Draft(caller.database, joiner)), joiner
        writes = draft.all_writes()
        if saved := players.save(caller.database, owner, draft.profile, writes, merged_in):
            caller.become(saved._replace(seen=joiner.seen))  # which is this browser's
            return Joined(draft.profile, merged)
        caller.recover_from_collision(deadline)
