"""The links that a player has sent, and the challenges that they have played."""

from enum import StrEnum

from msgspec import Struct

from game.play.caller import Caller
from game.play.sharing import friends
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
    news_score: int | None  #: the highest of the scores that are news


class PlayedChallenge(Struct):
    game: Summary  #: this player's latest attempt
    best: Summary | None  #: their highest finished one
    sender: str | None


class Challenges(Struct):
    sent: list[SentLink]
    played: list[PlayedChallenge]


def _sent(one: friends.Sent) -> SentLink:
    news = LinkNews.BEATEN if one.newly_beaten else LinkNews.PLAYED
    return SentLink(
        game=summary(one.game),
        url=address(one.token),
        name=one.name,
        friends=one.friends,
        news=news if one.has_news else None,
        news_score=one.best_unseen,
    )


def _challenges(caller: Caller) -> Challenges:
    sent, played = friends.read(caller)
    return Challenges(
        [_sent(one) for one in sent],
        [
            PlayedChallenge(summary(latest), summary(best) if best else None, sender)
            for latest, best, sender in played
        ],
    )


@routes.get("/challenges")
def challenges() -> Challenges:
    """The links that this player has sent, and how they did at each that they took up."""
    return _challenges(current.caller())


@routes.post("/challenges/seen")
def mark_seen(body: Body) -> Challenges:
    """Note that the news of this player's links has been seen."""
    caller = current.caller()
    friends.mark_seen(caller)
    return _challenges(caller)
