"""Playing a shared game to beat its score, and each link's own table of results."""

import time
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position
from game.play import names, starting
from game.play.draft import Draft, ending_of
from game.play.errors import NotFound, NotPossible
from game.play.idempotency import Idempotency
from game.play.past import Past
from game.play.sharing import friends, replays
from game.play.submitting import entry_of, once_verified
from game.play.visit import Visit
from game.store.documents.game import Challenge, Practice, SavedGame, Submission
from game.store.documents.profile import Profile
from game.store.leaderboard import entries
from game.store.sharing import Shared


class Table(NamedTuple):
    shared: Shared
    public: bool  #: it is that of a leaderboard entry, so anyone can find it
    viewer_id: str
    rows: list[entries.Placed]
    attempt: SavedGame | None  #: the viewer's latest

    @property
    def full(self) -> bool:
        return len(self.rows) >= entries.TOP

    def removable(self, result: entries.Entry) -> bool:
        """The link's owner may remove any result, and a player their own."""
        return self.viewer_id in (result.player_id, self.shared.owner_id)


def take_up(visit: Visit, idempotency: Idempotency, token: str, *, resume: bool) -> Profile:
    """Start the game that a link shows, to beat its score, or `resume` an unfinished attempt."""
    target = replays.shared(visit, token).game
    given = Past(visit.database, target).given_board()
    opening = Position.opening(target.rules, target.seed, given)
    origin = Practice(
        starting.opening_of(opening, bool(given)), Challenge(token, target.line.score)
    )

    def work(draft: Draft) -> None:
        attempt = friends.latest_attempt(draft, token) if resume else None
        if attempt and not attempt.ending:
            starting.resume(draft, attempt)
        else:
            starting.start(draft, opening, origin)

    return idempotency.change(visit, f"challenge {token}", work)


def table(visit: Visit, token: str) -> Table:
    shared = replays.shared(visit, token)
    public = token != ending_of(shared.game).token
    attempt = friends.latest_attempt(visit.draft(), token)
    return Table(shared, public, visit.player.id, _rows(visit, token), attempt)


def enter(visit: Visit, line_id: str, name: str) -> Table:
    """Offer a finished challenge to its link's table. Offering it again changes nothing."""
    name = names.clean(name)

    def offer(draft: Draft, game: SavedGame) -> str:
        if game.challenge is None:
            raise NotPossible("This game is no challenge. Start one from a shared link.")
        token, ending = game.challenge.token, ending_of(game)
        replays.shared(visit, token)
        if not ending.submission:
            submission = Submission(name, "", time.time())
            draft.save(replace(game, line=replace(ending, submission=submission)))
            entry = entry_of(draft, game, submission, entries.link_leaderboard(token))
            draft.writes.append(partial(entries.offer, entry))
        return token

    try:
        token = once_verified(visit, lambda draft: draft.find(line_id), offer)
    except entries.NoRoom:
        raise NotPossible(
            f"This table is full, at {entries.TOP} results. The link's owner can remove some."
        ) from None
    return table(visit, token)


def remove(visit: Visit, token: str, result_id: str) -> Table:
    def work(draft: Draft) -> Table:
        found = table(visit, token)
        if not any(one.id == result_id and found.removable(one) for _, one in found.rows):
            raise NotFound("This table has no result with this id that you may remove.")
        draft.writes.append(partial(entries.remove_one, result_id))
        return found

    return visit.change(work)._replace(rows=_rows(visit, token))


def _rows(visit: Visit, token: str) -> list[entries.Placed]:
    return entries.top(visit.database, entries.link_leaderboard(token), entries.TOP)
