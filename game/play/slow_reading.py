"""Slow work that reads a player's games, so that they need not pass through the worker."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from game import slow
from game.play.draft import Draft
from game.play.visit import Visit
from game.store.database import Database
from game.store.players import Player
from game.store.reopening import opener_of

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def run(
    visit: Visit,
    job: Callable[Concatenate[Draft, Arguments], Result],
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Result:
    """As `slow.run`. The job first gets a draft of the visit's player, which is never saved."""
    with_draft = partial(_with_draft, opener_of(visit.database), visit.player, job)
    return slow.run(with_draft, *arguments, **options)


def _with_draft(
    open_database: Callable[[], Database],
    player: Player,
    job: Callable[Concatenate[Draft, Arguments], Result],
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Result:
    with closing(open_database()) as database:
        return job(Draft(database, player), *arguments, **options)
