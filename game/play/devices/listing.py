"""A player's devices as they are shown to them, and signing one out."""

from functools import partial
from hashlib import blake2b

from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotFound
from game.store import devices, totals
from game.store.devices import Device


def read(caller: Caller) -> list[Device]:
    """This browser, then the others, the one used last first."""
    found = devices.of_player(caller.database, caller.player.id)
    own = [one._replace(label=caller.label) for one in found if one.session_id == caller.session_id]
    others = [one for one in found if one.session_id != caller.session_id]
    return own + sorted(others, key=lambda one: (one.used or 0, one.added or 0), reverse=True)


def public_id(device: Device) -> str:
    """A handle from which the session's own id cannot be worked out."""
    return blake2b(device.session_id.encode(), digest_size=8, person=b"device").hexdigest()


def has_progress(caller: Caller) -> bool:
    """Whether another device would gain anything by joining this player."""
    profile = caller.player.profile
    kinds = totals.of_player(caller.database, caller.player.id)
    return bool(profile and (profile.lessons or profile.best or any(one.listed for one in kinds)))


def has_key(caller: Caller) -> bool:
    return devices.has_key(caller.database, caller.player.id)


def sign_out(caller: Caller, device_id: str) -> None:
    """The key goes too, or that browser could join again by the link in its history."""

    def work(draft: Draft) -> None:
        theirs = devices.of_player(draft.database, draft.player.id)
        chosen = [one.session_id for one in theirs if public_id(one) == device_id]
        if not chosen:
            raise NotFound("This player has no such device. GET /devices/list gives their ids.")
        draft.writes.append(partial(devices.sign_out, draft.player.id, chosen))
        draft.writes.append(partial(devices.void_key, draft.player.id))

    caller.change(work)
