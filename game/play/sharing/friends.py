"""The links that a player has sent and the challenges that they have played, with their news."""

from functools import partial
from typing import NamedTuple

from game.play import policy
from game.play.draft import Draft
from game.play.visit import Visit
from game.store import sharing
from game.store.documents.game import SavedGame


class SentLink(NamedTuple):
    game: SavedGame
    link: sharing.Sent

    @property
    def has_news(self) -> bool:
        return self.link.best_unseen is not None

    @property
    def newly_beaten(self) -> bool:
        return (self.link.best_unseen or 0) > self.game.line.score


class Attempt(NamedTuple):
    game: SavedGame
    sender: str | None


class Friends(NamedTuple):
    sent: list[SentLink]  #: those with news first, and otherwise the newest
    played: list[Attempt]  #: the latest at each link, newest first


def read(visit: Visit) -> Friends:
    draft = visit.draft()
    lines = draft.all_lines()
    links = {link.token: link for link in sharing.sent_by(visit.database, visit.player.id)}
    sent = [
        SentLink(game, links[game.ending.token])
        for game in lines
        if game.ending and game.ending.token in links
    ]
    sent.sort(key=lambda one: (one.newly_beaten, one.has_news, one.game.line.started))
    attempts = _latest_attempts(draft, lines)
    senders = sharing.names_of(visit.database, attempts.keys())
    played = [Attempt(game, senders.get(token)) for token, game in attempts.items()]
    played.sort(key=lambda one: -one.game.line.started)
    return Friends(sent[::-1], played)


def latest_attempt(draft: Draft, token: str) -> SavedGame | None:
    return _latest_attempts(draft, draft.all_lines()).get(token)


def _latest_attempts(draft: Draft, lines: list[SavedGame]) -> dict[str, SavedGame]:
    """By the token of their link. The line in play counts as the latest, once it has a move."""
    in_order = sorted(
        lines, key=lambda game: (game.line.key == draft.game.line.key, game.line.started)
    )
    return {
        game.challenge.token: game for game in in_order if game.challenge and policy.listed(game)
    }


def mark_seen(visit: Visit) -> None:
    def work(draft: Draft) -> None:
        for link in sharing.sent_by(draft.database, draft.player.id):
            if link.best_unseen is not None:
                draft.writes.append(partial(sharing.mark_seen, link.token))

    visit.change(work)
