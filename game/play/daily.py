"""The daily board: one game for each date, the same everywhere."""

from datetime import date, timedelta
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from game import Game
from game.play import calendar, policy, starting, streaks
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.store import games
from game.store.daily import secret
from game.store.documents.game import Origin, SavedGame
from game.store.documents.profile import Profile

#: No game of 2048 is older.
_FIRST_DAY = date(2014, 1, 1)


class Status(NamedTuple):
    streak: int  #: days in a row with a move
    attempt: SavedGame | None
    yesterday: SavedGame | None  #: that day's attempt, while it can still be finished or entered


def status(caller: Caller, day: date) -> Status:
    """How things stand for a player whose date is `day`."""
    _check_opened(day)
    profile, day_before = caller.player.profile, day - timedelta(1)
    found = attempts(caller.draft(), [day, day_before])
    earlier = found.get(day_before)
    return Status(
        streak=streaks.length_on(profile.streak if profile else None, day),
        attempt=found.get(day),
        yesterday=earlier if earlier and _is_pending(earlier) else None,
    )


def _is_pending(game: SavedGame) -> bool:
    return policy.submittable(game) if game.ended else policy.daily_open(game.day)


def play(caller: Caller, idempotency: Idempotency, fingerprint: str, day: date) -> Profile:
    """Start that day's game, or go back to it. A board that has closed is played as practice."""
    _check_opened(day)
    return idempotency.change(caller, fingerprint, lambda draft: _start_or_resume(draft, day))


def attempts(draft: Draft, days: list[date]) -> dict[date | None, SavedGame]:
    found = draft.up_to_date(games.daily_attempts(draft.database, draft.player.id, days))
    return {game.day: game for game in found}


def _check_opened(day: date) -> None:
    if day < _FIRST_DAY:
        raise NotPossible(f"There is no board for a day before {_FIRST_DAY}.")
    if calendar.seconds_until_opening(day) > 0:
        raise NotPossible(
            "That day's board has not opened yet. It opens when its date first begins anywhere."
        )


def _start_or_resume(draft: Draft, day: date) -> None:
    is_open, attempt = policy.daily_open(day), attempts(draft, [day]).get(day)
    if attempt and (is_open or not attempt.ended):
        starting.resume(draft, attempt)
        return
    if not is_open and draft.player.game and draft.game.day == day and not draft.game.ended:
        return  # its practice is under way
    seed = blake2b(day.isoformat().encode(), key=secret(draft.database), digest_size=16)
    opening = Game.new(seed=seed.hexdigest()).position
    game = (starting.dealt if is_open else starting.practice)(opening, Origin.DAILY)
    starting.start(draft, replace(game, day=day))
