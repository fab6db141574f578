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
from game.play.sharing import replays
from game.play.submitting import Verifying, entry_of, once_verified
from game.play.visit import Visit
from game.store.documents.game import Challenge, Practice, SavedGame, Submission
from game.store.documents.profile import Profile
from game.store.leaderboard import entries
from game.store.sharing import Shared


class Row(NamedTuple):
    """A result as one visitor sees it."""

    rank: int
    result: entries.Entry
    own: bool
    removable: bool


class Table(NamedTuple):
    shared: Shared
    own_link: bool
    rows: list[Row]
    full: bool


def take_up(visit: Visit, idempotency: Idempotency, token: str) -> Profile:
    """Start the game that a link shows, with its score as the one to beat."""
    target = replays.shared(visit, token).game
    given = Past(visit.database, target).given_board()
    opening = Position.opening(target.rules, target.seed, given)
    origin = Practice(
        starting.opening_of(opening, bool(given)), Challenge(token, target.line.score)
    )
    return idempotency.change(
        visit, f"challenge {token}", lambda draft: starting.start(draft, opening, origin)
    )


def table(visit: Visit, token: str) -> Table:
    shared, viewer = replays.shared(visit, token), visit.player.id
    own_link = shared.owner_id == viewer
    rows = [
        Row(rank, entry, entry.player_id == viewer, own_link or entry.player_id == viewer)
        for rank, entry in entries.top(visit.database, entries.link_leaderboard(token), entries.TOP)
    ]
    return Table(shared, own_link, rows, len(rows) >= entries.TOP)


def enter(visit: Visit, line_id: str, name: str) -> Table | Verifying:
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
        outcome = once_verified(visit, lambda draft: draft.find(line_id), offer)
    except entries.NoRoom:
        raise NotPossible(
            f"This table is full, at {entries.TOP} results. The link's owner can remove some."
        ) from None
    return outcome if isinstance(outcome, Verifying) else table(visit, outcome)


def remove(visit: Visit, token: str, result_id: str) -> Table:
    """The link's owner may remove any result, and a player their own."""

    def work(draft: Draft) -> None:
        if result_id not in (row.result.id for row in table(visit, token).rows if row.removable):
            raise NotFound("This table has no result with this id that you may remove.")
        draft.writes.append(partial(entries.remove_one, result_id))

    visit.change(work)
    return table(visit, token)
