"""The links that a player has sent, and the challenges that they have played."""

from enum import StrEnum

from msgspec import Struct

from game.play.sharing import friends
from game.play.visit import Visit
from game.web import current
from game.web.answers import Summary, summary
from game.web.bodies import Body
from game.web.routes.sharing.replays import address
from game.web.views import Routes

routes = Routes("friends")


class LinkNews(StrEnum):
    BEATEN = "beaten"
    PLAYED = "played"


class SentLink(Struct, kw_only=True):
    game: Summary
    url: str
    name: str | None
    friends: int  #: how many others have a result in its table
    news: LinkNews | None


class PlayedChallenge(Struct):
    game: Summary
    sender: str | None


class Challenges(Struct):
    sent: list[SentLink]
    played: list[PlayedChallenge]


def _sent(one: friends.SentLink) -> SentLink:
    news = LinkNews.BEATEN if one.newly_beaten else LinkNews.PLAYED
    return SentLink(
        game=summary(one.game),
        url=address(one.link.token),
        name=one.link.name,
        friends=one.link.friends,
        news=news if one.has_news else None,
    )


def _challenges(visit: Visit) -> Challenges:
    sent, played = friends.read(visit)
    return Challenges(
        [_sent(one) for one in sent],
        [PlayedChallenge(summary(game), sender) for game, sender in played],
    )


@routes.get("/challenges")
def challenges() -> Challenges:
    """The links that this player has sent, and their latest attempt at each that they took up."""
    return _challenges(current.visit())


@routes.post("/challenges/seen")
def mark_seen(body: Body) -> Challenges:
    """Note that the news of this player's links has been seen."""
    visit = current.visit()
    friends.mark_seen(visit)
    return _challenges(visit)
