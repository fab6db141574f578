"""The daily board: one game for each UTC day, the same for everyone."""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import blake2b
from typing import NamedTuple

from game import Game
from game.play import calendar, policy, starting
from game.play.draft import Draft
from game.play.idempotency import Idempotency
from game.play.visit import Visit
from game.store.daily import secret
from game.store.documents.game import Dealt, SavedGame
from game.store.documents.profile import Profile


class Status(NamedTuple):
    day: date
    streak: int  #: days in a row with a move. Today does not break it until it ends.
    attempt: SavedGame | None
    yesterday: SavedGame | None  #: that day's attempt, while it can still be finished or entered


def status(visit: Visit) -> Status:
    today, lines = calendar.today(), visit.draft().all_lines()
    earlier = _attempt(lines, today - timedelta(1))
    yesterday = earlier if earlier and _awaits_entry(earlier) else None
    streak = visit.player.profile.streak if visit.player.profile else None
    days = streak.days if streak and streak.last >= today - timedelta(1) else 0
    return Status(today, days, _todays_attempt(lines), yesterday)


def _awaits_entry(game: SavedGame) -> bool:
    return policy.submittable(game) if game.ending else policy.ranked(game)


def unplayed(profile: Profile) -> bool:
    """Whether the player has yet to move on today's board."""
    return not profile.streak or profile.streak.last < calendar.today()


def play_today(visit: Visit, idempotency: Idempotency, fingerprint: str) -> Profile:
    """Start today's game, or go back to it."""
    return idempotency.change(visit, fingerprint, _start_or_resume)


def _attempt(lines: Sequence[SavedGame], day: date) -> SavedGame | None:
    found = [game for game in lines if policy.attempted_day(game) == day]
    # The first release did not mark the copy that an undo made, which is the later one.
    return min(found, key=lambda game: game.line.started, default=None)


def _todays_attempt(lines: Sequence[SavedGame]) -> SavedGame | None:
    # A later day than ours means that another server's clock is ahead. It is still one attempt.
    today = calendar.today()
    return _attempt(lines, today) or _attempt(lines, today + timedelta(1))


def _start_or_resume(draft: Draft) -> None:
    if game := _todays_attempt(draft.all_lines()):
        starting.resume(draft, game)
        return
    day = calendar.today()
    seed = blake2b(day.isoformat().encode(), key=secret(draft.database), digest_size=16)
    starting.start(draft, Game.new(seed=seed.hexdigest()).position, Dealt(day))
