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


def sent(visit: Visit) -> list[SentLink]:
    """Those with news come first, and otherwise the newest."""
    links = {link.token: link for link in sharing.sent_by(visit.database, visit.player.id)}
    found = [
        SentLink(game, links[game.ending.token])
        for game in (visit.draft().all_lines() if links else [])
        if game.ending and game.ending.token in links
    ]
    found.sort(key=lambda one: (one.newly_beaten, one.has_news, one.game.line.started))
    return found[::-1]


def played(visit: Visit) -> list[Attempt]:
    """The latest attempt at each link, newest first."""
    found = [
        Attempt(game, sharing.name_of(visit.database, token))
        for token, game in latest_attempts(visit.draft()).items()
    ]
    return sorted(found, key=lambda one: -one.game.line.started)


def latest_attempts(draft: Draft) -> dict[str, SavedGame]:
    """By the token of their link. The line in play counts as the latest, once it has a move."""
    lines = [game for game in draft.all_lines() if game.challenge and policy.listed(game)]
    lines.sort(key=lambda game: (game.line.key == draft.game.line.key, game.line.started))
    return {game.challenge.token: game for game in lines if game.challenge}


def mark_seen(visit: Visit) -> None:
    def work(draft: Draft) -> None:
        for link in sharing.sent_by(draft.database, draft.player.id):
            if link.best_unseen is not None:
                draft.writes.append(partial(sharing.mark_seen, link.token))

    visit.change(work)
