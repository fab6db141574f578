"""Renaming and removing entries, and becoming a moderator."""

from typing import Annotated

from msgspec import Meta, Struct

from game.play import moderation
from game.web import current
from game.web.bodies import Body, Named
from game.web.views import Routes

routes = Routes("moderation")


class Invitation(Body, frozen=True, kw_only=True):
    secret: Annotated[str, Meta(max_length=200, description="from `twenty48 moderator`")]


class Renamed(Struct):
    name: str


class Removed(Struct):
    removed: bool = True


class Appointed(Struct):
    moderator: bool = True


@routes.post("/entries/<id>/rename")
def rename(id: str, body: Named) -> Renamed:
    """Change the name on one's own entry or result."""
    return Renamed(moderation.rename(current.caller(), id, body.name))


@routes.post("/entries/<id>/remove")
def remove(id: str, body: Body) -> Removed:
    """Remove one's own entry. A moderator removes any name, by its entry's id or link's token."""
    moderation.remove(current.caller(), id)
    return Removed()


@routes.post("/moderator")
def become_moderator(body: Invitation) -> Appointed:
    """Make this browser a moderator."""
    moderation.become_moderator(current.caller(), body.secret)
    return Appointed()
