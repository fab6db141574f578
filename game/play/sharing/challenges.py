"""Playing a shared game to beat its score, and each link's own table of results."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position
from game.play import calendar, names, starting
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.idempotency import Idempotency
from game.play.move_log import MoveLog
from game.play.sharing import friends, replays
from game.play.submitting import entry_of, once_verified
from game.store.documents.game import Challenge, Origin, SavedGame, Submission, Unranked
from game.store.documents.profile import Profile
from game.store.leaderboard import entries
from game.store.sharing import Shared


class Table(NamedTuple):
    shared: Shared
    viewer_id: str
    rows: list[entries.Placed]
    attempts: list[SavedGame]  #: the viewer's, newest first

    @property
    def full(self) -> bool:
        return len(self.rows) >= entries.TOP

    @property
    def own_link(self) -> bool:
        return self.viewer_id == self.shared.owner_id

    @property
    def to_send(self) -> SavedGame | None:
        """The attempt that would gain the viewer a place, or a better one. A sender has one."""
        best = friends.best_of(game for game in self.attempts if not game.submission)
        own = next((one for _, one in self.rows if one.player_id == self.viewer_id), None)
        if best is None or self.own_link:
            return None
        return best if (best.score > own.score if own else not self.full) else None

    def removable(self, result: entries.Entry) -> bool:
        """The link's owner may remove any result, and a player their own."""
        return self.viewer_id in (result.player_id, self.shared.owner_id)


def take_up(caller: Caller, idempotency: Idempotency, token: str, *, resume: bool) -> Profile:
    """Start the game that a link shows, to beat its score, or `resume` an unfinished attempt."""
    target = replays.shared(caller, token).game
    opening = MoveLog(caller.database, target).position(0)
    origin = Origin.SEED if opening == Position.opening(target.rules, target.seed) else Origin.BOARD
    game = replace(starting.practice(opening, origin), challenge=Challenge(token, target.score))

    def work(draft: Draft) -> None:
        attempts = friends.attempts(draft, token) if resume else []
        if attempts and not attempts[0].ended:
            starting.resume(draft, attempts[0])
        else:
            starting.start(draft, game)

    return idempotency.change(caller, f"challenge {token}", work)


def table(caller: Caller, token: str) -> Table:
    shared = replays.shared(caller, token)
    attempts = friends.attempts(caller.draft(), token)
    return Table(shared, caller.player.id, _rows(caller, token), attempts)


def enter(caller: Caller, game_id: str, name: str) -> Table:
    """Offer a finished challenge to its link's table. Offering it again changes nothing.

    A game that is like the coach's is listed as one that had a hint.
    """
    name = names.accepted(caller.database, name)

    def offer(draft: Draft, game: SavedGame, like_the_coach: bool) -> str:
        if game.challenge is None:
            raise NotPossible("This game is no challenge. Start one from a shared link.")
        token = game.challenge.token
        replays.shared(caller, token)
        if not game.submission:
            game = replace(game, submission=Submission(calendar.now()))
            draft.save(game)
            shown = game.marked(Unranked.COACH) if like_the_coach else game
            entry = entry_of(draft, shown, name, entries.link_leaderboard(token))
            draft.writes.append(partial(entries.offer, entry))
        return token

    try:
        token = once_verified(caller, lambda draft: draft.find(game_id), offer)
    except entries.NoRoom:
        raise NotPossible(
            f"This table is full, at {entries.TOP} results. The link's owner can remove some."
        ) from None
    return table(caller, token)


def remove(caller: Caller, token: str, result_id: str) -> Table:
    def work(draft: Draft) -> Table:
        found = table(caller, token)
        if not any(one.id == result_id and found.removable(one) for _, one in found.rows):
            raise NotFound("This table has no result with this id that you may remove.")
        draft.writes.append(partial(entries.remove_one, result_id))
        return found

    return caller.change(work)._replace(rows=_rows(caller, token))


def _rows(caller: Caller, token: str) -> list[entries.Placed]:
    return entries.top(caller.database, entries.link_leaderboard(token), entries.TOP)
