"""The daily board: one game for each date, the same everywhere."""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import blake2b
from typing import NamedTuple

from game import Game
from game.play import achievements, calendar, policy, starting
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.visit import Visit
from game.store.daily import secret
from game.store.documents.game import Dealt, SavedGame
from game.store.documents.profile import Profile


class Status(NamedTuple):
    streak: int  #: days in a row with a move
    attempt: SavedGame | None
    yesterday: SavedGame | None  #: that day's attempt, while it can still be finished or entered


def status(visit: Visit, day: date) -> Status:
    """How things stand for a player whose date is `day`."""
    _check_open(day)
    lines, profile = visit.draft().all_lines(), visit.player.profile
    earlier = _attempt(lines, day - timedelta(1))
    return Status(
        streak=achievements.streak_on(profile.streak if profile else None, day),
        attempt=_attempt(lines, day),
        yesterday=earlier if earlier and _awaits_entry(earlier) else None,
    )


def _awaits_entry(game: SavedGame) -> bool:
    return policy.submittable(game) if game.ending else policy.ranked(game)


def unplayed(profile: Profile) -> bool:
    """Whether the player has yet to move on the board of the UTC date."""
    return not achievements.played_on(profile.streak, calendar.today())


def play(visit: Visit, idempotency: Idempotency, fingerprint: str, day: date) -> Profile:
    """Start that day's game, or go back to it."""
    return idempotency.change(visit, fingerprint, lambda draft: _start_or_resume(draft, day))


def _check_open(day: date) -> None:
    if reason := policy.why_not_playable(day):
        raise NotPossible(reason)


def _attempt(lines: Sequence[SavedGame], day: date) -> SavedGame | None:
    found = [game for game in lines if policy.attempted_day(game) == day]
    # The first release did not mark the copy that an undo made, which is the later one.
    return min(found, key=lambda game: game.line.started, default=None)


def _start_or_resume(draft: Draft, day: date) -> None:
    _check_open(day)
    if game := _attempt(draft.all_lines(), day):
        starting.resume(draft, game)
        return
    seed = blake2b(day.isoformat().encode(), key=secret(draft.database), digest_size=16)
    starting.start(draft, Game.new(seed=seed.hexdigest()).position, Dealt(day))
