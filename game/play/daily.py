"""The daily board: one game for each UTC day, the same for everyone."""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import blake2b
from typing import NamedTuple

from game import Game
from game.play import achievements, calendar, policy, starting
from game.play.draft import Draft
from game.play.once import Once
from game.play.visit import Visit
from game.store.documents import Origin, Progress, SavedGame
from game.store.secret import secret


class Status(NamedTuple):
    day: date
    streak: int
    attempt: SavedGame | None
    yesterday: SavedGame | None  #: that day's attempt, while it can still be finished or entered


def status(visit: Visit) -> Status:
    today, own = calendar.today(), visit.draft().own_games()
    earlier = attempt(own, today - timedelta(1))
    yesterday = earlier if earlier and _awaits_entry(earlier) else None
    streak = achievements.current_streak(visit.player.progress)
    return Status(today, streak, _todays_attempt(own), yesterday)


def _awaits_entry(game: SavedGame) -> bool:
    return policy.ranked(game) and policy.board_open(game.day) and not game.submission


def unplayed(progress: Progress) -> bool:
    """Whether the player has yet to move on today's board."""
    return not progress.streak or progress.streak.last < calendar.today()


def play_today(visit: Visit, once: Once, asked: str) -> Progress:
    """Start today's game, or go back to it."""
    return once.change(visit, asked, _start_or_resume)


def attempt(games: Sequence[SavedGame], day: date) -> SavedGame | None:
    """The one among a player's games that is their attempt at a day's board."""
    found = [game for game in games if policy.attempted_day(game) == day]
    # The first release did not mark the copy that an undo makes, which is the later one.
    return min(found, key=lambda game: game.started, default=None)


def _todays_attempt(games: Sequence[SavedGame]) -> SavedGame | None:
    # A later day than ours means that another server's clock is ahead. It is still one attempt.
    today = calendar.today()
    return attempt(games, today) or attempt(games, today + timedelta(1))


def _start_or_resume(draft: Draft) -> None:
    if game := _todays_attempt(draft.own_games()):
        starting.resume(draft, game)
        return
    day = calendar.today()
    seed = blake2b(day.isoformat().encode(), key=secret(draft.database, "daily"), digest_size=16)
    starting.start(draft, Game.new(seed=seed.hexdigest()), Origin.DAILY, day=day)
