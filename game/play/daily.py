"""The daily board: one game for each UTC day, the same for everyone."""

from datetime import date
from hashlib import blake2b
from typing import NamedTuple

from game import Game
from game.play import achievements, calendar, starting
from game.play.draft import Draft
from game.play.once import Once
from game.play.visit import Visit
from game.store.documents import Attempt, Origin, Progress, SavedGame
from game.store.secret import secret


class Status(NamedTuple):
    day: date
    streak: int
    attempt: SavedGame | None


def status(visit: Visit) -> Status:
    def work(draft: Draft) -> Status:
        streak = achievements.current_streak(draft.player.progress)
        return Status(calendar.today(), streak, _attempt(draft))

    return visit.change(work)


def play_today(visit: Visit, once: Once, asked: str) -> Progress:
    """Start today's game, or go back to it."""
    return once.change(visit, asked, _start_or_resume)


def _attempt(draft: Draft) -> SavedGame | None:
    """The player's game on today's board, if they have begun one."""
    progress = draft.player.progress
    # A later day than ours means that another server's clock is ahead. It is still one attempt.
    if not (progress and progress.daily and progress.daily.day >= calendar.today()):
        return None
    return draft.own_game(progress.daily.id)


def _start_or_resume(draft: Draft) -> None:
    if game := _attempt(draft):
        starting.resume(draft, game)
        return
    day = calendar.today()
    seed = blake2b(day.isoformat().encode(), key=secret(draft.database, "daily"), digest_size=16)
    starting.start(draft, Game.new(seed=seed.hexdigest()), Origin.DAILY, day)
    draft.update(daily=Attempt(day, draft.game.id))
