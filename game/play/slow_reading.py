"""Slow work that reads a player's games, so that they need not pass through the worker."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from game import slow
from game.play import calendar
from game.play.caller import Caller
from game.play.draft import Draft
from game.store.database import Database
from game.store.players import Player
from game.store.reopening import opener_of

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def run(
    caller: Caller,
    job: Callable[Concatenate[Draft, Arguments], Result],
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Result:
    """As `slow.run`. The job first gets a draft of the caller's player, which is never saved."""
    with_draft = partial(_with_draft, opener_of(caller.database), caller.player, time.time(), job)
    return slow.run(with_draft, *arguments, **options)


def _with_draft(
    open_database: Callable[[], Database],
    player: Player,
    now: float,
    job: Callable[Concatenate[Draft, Arguments], Result],
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Result:
    calendar.asked_at.set(now)
    with closing(open_database()) as database:
        return job(Draft(database, player), *arguments, **options)
