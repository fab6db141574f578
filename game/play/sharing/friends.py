"""The links that a player has sent and the challenges that they have played, with their news."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.play.caller import Caller
from game.play.draft import Draft
from game.store import games, sharing
from game.store.documents.game import SavedGame

Sent = sharing.Sent


class Played(NamedTuple):
    """A link whose challenge the player took up."""

    latest: SavedGame
    best: SavedGame | None
    sender: str | None


class Friends(NamedTuple):
    sent: list[Sent]  #: those with news first, and otherwise the newest
    played: list[Played]  #: newest first


def read(caller: Caller) -> Friends:
    database, player_id = caller.database, caller.player.id
    sent = sharing.sent_by(database, player_id)
    sent.sort(key=lambda one: (one.newly_beaten, one.has_news, one.game.earned.played))
    by_link: dict[str, list[SavedGame]] = {}
    for game in attempts(caller.draft()):
        assert game.challenge
        by_link.setdefault(game.challenge.token, []).append(game)
    senders = sharing.names_of(database, by_link.keys())
    played = [Played(own[0], best_of(own), senders.get(token)) for token, own in by_link.items()]
    return Friends(sent[::-1], played)


def attempts(draft: Draft, token: str = "") -> list[SavedGame]:
    """The player's attempts at every link, or at this one. The newest is first."""
    return draft.up_to_date(games.challenge_attempts(draft.database, draft.player.id, token))


def best_of(tried: Iterable[SavedGame]) -> SavedGame | None:
    """The highest ending. Of equal ones it is one that was sent, or else had the least help."""
    endings = (game for game in tried if game.ended)
    return max(
        endings, key=lambda one: (one.score, bool(one.submission), -len(one.marks)), default=None
    )


def mark_seen(caller: Caller) -> None:
    def work(draft: Draft) -> None:
        for link in sharing.sent_by(draft.database, draft.player.id):
            if link.has_news:
                draft.writes.append(partial(sharing.mark_seen, link.token))

    caller.change(work)
