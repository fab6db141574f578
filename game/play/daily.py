"""The daily board: one game for each UTC day, the same for everyone."""

import time
from datetime import UTC, date, datetime, timedelta
from hashlib import blake2b

from game import Game
from game.play import starting
from game.play.draft import Draft
from game.store.documents import Attempt, Origin, Player, SavedGame
from game.store.secret import secret


def today() -> date:
    return datetime.fromtimestamp(time.time(), UTC).date()


def attempt(draft: Draft) -> SavedGame | None:
    """The player's game on today's board, if they have begun one."""
    player = draft.row.player
    # A later day than ours means that another server's clock is ahead. It is still one attempt.
    if not (player and player.daily and player.daily.day >= today()):
        return None
    return draft.own_game(player.daily.id)


def start_or_resume(draft: Draft) -> None:
    if game := attempt(draft):
        starting.resume(draft, game)
        return
    day = today()
    seed = blake2b(day.isoformat().encode(), key=secret(draft.database, "daily"), digest_size=16)
    starting.start(draft, Game.new(seed=seed.hexdigest()), Origin.DAILY, day)
    draft.update(daily=Attempt(day, draft.game.id))


def streak(player: Player | None) -> int:
    """Days in a row with a move on the daily board. Today does not break it until it ends."""
    if player and player.streak and player.streak.last >= today() - timedelta(1):
        return player.streak.days
    return 0


def hidden_from(draft: Draft, day: date | None) -> bool:
    """Whether a day's seed and replays could still help this visitor, or anyone, to a rank."""
    if day is None or day >= today():
        return day is not None
    return any(
        game.day == day and game.ranked and not game.position.over for game in draft.own_games()
    )
