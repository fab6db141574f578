"""A player's devices as they are shown to them, and signing one out."""

from functools import partial
from hashlib import blake2b

from game.play.draft import Draft
from game.play.errors import NotFound
from game.play.history import retention
from game.play.visit import Visit
from game.store import devices
from game.store.devices import Device


def read(visit: Visit) -> list[Device]:
    """This browser, then the others, newest first."""
    found = devices.of_player(visit.database, visit.player.id)
    own = [one._replace(label=visit.label) for one in found if one.session_id == visit.session_id]
    others = [one for one in found if one.session_id != visit.session_id]
    return own + sorted(others, key=lambda one: one.added or 0, reverse=True)


def public_id(device: Device) -> str:
    """A handle from which the session's own id cannot be worked out."""
    return blake2b(device.session_id.encode(), digest_size=8, person=b"device").hexdigest()


def has_progress(visit: Visit) -> bool:
    """Whether another device would gain anything by joining this player."""
    profile = visit.player.profile
    if profile is None:
        return False
    if profile.played or profile.lessons:
        return True
    return any(map(retention.worth_keeping, visit.draft().all_games()))


def sign_out(visit: Visit, device_id: str) -> None:
    """The key goes too, or that browser could join again by the link in its history."""

    def work(draft: Draft) -> None:
        theirs = devices.of_player(draft.database, draft.player.id)
        chosen = [one.session_id for one in theirs if public_id(one) == device_id]
        if not chosen:
            raise NotFound("This player has no such device. GET /devices/list gives their ids.")
        draft.writes.append(partial(devices.sign_out, draft.player.id, chosen))
        draft.writes.append(partial(devices.void_key, draft.player.id))

    visit.change(work)
