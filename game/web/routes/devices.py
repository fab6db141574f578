"""One player in several browsers."""

from typing import Annotated

import segno
from flask import Blueprint, Response, request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.play.devices import joining
from game.web import answers, current
from game.web.answers import State, as_json
from game.web.bodies import Body, read_body
from game.web.openapi import describe

routes = Blueprint("devices", __name__)


class Key(Body, frozen=True, kw_only=True):
    key: Annotated[str, Meta(max_length=200, description="the key from POST /link")]


class Devices(Struct):
    linked: bool
    browsers: int


class PrivateLink(Struct):
    key: str
    url: str
    qr: list[str]  #: the QR code of `url`, row by row: 1 is dark, 0 is light


class Merged(Struct):
    games: int
    second_attempts: int
    second_entries: int


class Joined(State, kw_only=True):
    merged: Merged


@routes.get("/devices")
@describe(Devices)
def status() -> Response:
    """Whether this player has a key, and how many browsers act as them."""
    return as_json(Devices(*joining.status(current.visit())))


@routes.post("/link")
@describe(PrivateLink, Body)
def link() -> Response:
    """Make a key with which another browser becomes this player. It voids the last one."""
    read_body(Body)
    key = joining.link(current.visit())
    # Browsers send nothing after the "#" to any server, so no log, referrer or preview holds it.
    url = f"{request.root_url}#join/{key}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return as_json(PrivateLink(key, url, rows))


@routes.post("/join")
@describe(Joined, Key)
def join() -> Response:
    """Become the key's player. This browser's own games are merged in."""
    key = read_body(Key).key
    current.count_new_player()
    profile, merged = joining.join(current.visit(), key)
    return as_json(Joined(**asdict(answers.state(profile)), merged=Merged(*merged)))


@routes.post("/unlink")
@describe(Devices, Body)
def unlink() -> Response:
    """Void the key, and sign out every other browser."""
    read_body(Body)
    return as_json(Devices(*joining.unlink(current.visit())))
