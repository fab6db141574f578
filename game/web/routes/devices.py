"""One player in several browsers."""

from datetime import datetime
from typing import Annotated

import segno
from flask import request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.play.devices import joining, listing
from game.play.devices.merging import Merged
from game.web import answers, current
from game.web.answers import State
from game.web.bodies import Body
from game.web.views import Routes

routes = Routes("devices")


class Key(Body, frozen=True, kw_only=True):
    key: Annotated[str, Meta(max_length=200, description="the key from POST /link")]


class PrivateLink(Struct):
    key: str
    url: str
    qr: list[str]  #: the QR code of `url`, row by row: 1 is dark, 0 is light


class Joined(State, kw_only=True):
    merged: Merged


class Device(Struct, kw_only=True):
    id: str
    browser: str | None
    system: str | None
    added: datetime | None
    last_used: datetime | None
    current: bool  #: whether it is the one that asks


class DeviceList(Struct, kw_only=True):
    devices: list[Device]
    browsers: int  #: how many those are
    linked: bool  #: whether there is a key
    has_progress: bool  #: whether there is anything to take to another device
    signed_out: bool  #: this browser was signed out of another player


@routes.get("/devices/list")
def device_list() -> DeviceList:
    """The browsers that act as this player: this one, then the others, last used first."""
    return _device_list()


def _device_list() -> DeviceList:
    caller = current.caller()
    found = listing.read(caller)
    return DeviceList(
        devices=[
            Device(
                id=listing.public_id(one),
                browser=one.label.browser,
                system=one.label.system,
                added=answers.moment(one.added) if one.added else None,
                last_used=answers.moment(one.used) if one.used else None,
                current=one.session_id == caller.session_id,
            )
            for one in found
        ],
        browsers=len(found),
        linked=listing.has_key(caller),
        has_progress=listing.has_progress(caller),
        signed_out=current.was_signed_out(),
    )


@routes.post("/devices/<id>/sign-out")
def sign_out(id: str, body: Body) -> DeviceList:
    """Sign out one browser, which may be this one, and void the key."""
    listing.sign_out(current.caller(), id)
    return _device_list()


@routes.post("/link")
def link(body: Body) -> PrivateLink:
    """Make a key with which another browser becomes this player. It voids the last one."""
    key = joining.issue_key(current.caller())
    # Browsers send nothing after the "#" to any server, so no log, referrer or preview holds it.
    url = f"{request.root_url}#join/{key}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return PrivateLink(key, url, rows)


@routes.post("/join")
def join(body: Key) -> Joined:
    """Become the key's player. This browser's own games are merged in."""
    current.count_new_player()
    profile, merged = joining.join(current.caller(), body.key)
    return Joined(**asdict(answers.state(profile)), merged=merged)


@routes.post("/unlink")
def unlink(body: Body) -> DeviceList:
    """Void the key, and sign out every other browser."""
    joining.sign_out_others(current.caller())
    return _device_list()
