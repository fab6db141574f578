"""The links that a player has sent and the challenges that they have played, with their news."""

from functools import partial
from typing import NamedTuple

from game.play.caller import Caller
from game.play.draft import Draft
from game.store import games, sharing
from game.store.documents.game import SavedGame

Sent = sharing.Sent


class Attempt(NamedTuple):
    game: SavedGame
    sender: str | None


class Friends(NamedTuple):
    sent: list[Sent]  #: those with news first, and otherwise the newest
    played: list[Attempt]  #: the latest at each link, newest first


def read(caller: Caller) -> Friends:
    database, player_id = caller.database, caller.player.id
    sent = sharing.sent_by(database, player_id)
    sent.sort(key=lambda one: (one.newly_beaten, one.has_news, one.game.earned.played))
    latest = caller.draft().up_to_date(games.latest_challenges(database, player_id))
    attempts = {game.challenge.token: game for game in latest if game.challenge}
    senders = sharing.names_of(database, attempts.keys())
    return Friends(
        sent[::-1], [Attempt(one, senders.get(token)) for token, one in attempts.items()]
    )


def latest_attempt(draft: Draft, token: str) -> SavedGame | None:
    found = games.latest_challenges(draft.database, draft.player.id, token)
    return next(iter(draft.up_to_date(found)), None)


def mark_seen(caller: Caller) -> None:
    def work(draft: Draft) -> None:
        for link in sharing.sent_by(draft.database, draft.player.id):
            if link.has_news:
                draft.writes.append(partial(sharing.mark_seen, link.token))

    caller.change(work)
