"""The lessons, and how far a player is in them. Each is a file `<place>-<id>.toml`."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from game import Direction
from game.play.caller import Caller
from game.play.errors import NotFound
from game.play.learning.lesson_steps import Attempt, LessonStep, Outcome, attempt
from game.play.learning.progress import focus_of
from game.store.documents.profile import Profile

_FILES = Path(__file__).with_name("lesson_files")


class _File(Struct, forbid_unknown_fields=True):
    steps: list[LessonStep]


@cache
def course() -> dict[str, list[LessonStep]]:
    """Each lesson's steps by its id, in the order of teaching."""
    return {
        path.stem.partition("-")[2]: msgspec.toml.decode(path.read_bytes(), type=_File).steps
        for path in sorted(_FILES.glob("*.toml"))
    }


def steps_of(lesson_id: str) -> list[LessonStep]:
    if lesson_id not in course():
        raise NotFound(f"There is no such lesson. There are: {', '.join(course())}.")
    return course()[lesson_id]


def solved(caller: Caller, lesson_id: str) -> int:
    """How many of a lesson's steps the player has behind them."""
    profile = caller.player.profile
    return min(profile.lessons.get(lesson_id, 0), len(steps_of(lesson_id))) if profile else 0


def next_lesson(caller: Caller) -> str | None:
    """Of those that are not done, the one on the player's focus, or else the first."""
    to_do = [name for name, steps in course().items() if solved(caller, name) < len(steps)]
    focus = focus_of(caller.draft()) if to_do else None
    return focus if focus in to_do else next(iter(to_do), None)


def play(caller: Caller, lesson_id: str, number: int, directions: Iterable[Direction]) -> Attempt:
    """Try a step, counted from 1. If that solves it, a visitor who is a player gets the credit."""
    steps = steps_of(lesson_id)
    if not 1 <= number <= len(steps):
        raise NotFound(f"This lesson has the steps 1 to {len(steps)}.")
    tried = attempt(steps[number - 1], directions)
    if tried.outcome is Outcome.SOLVED and caller.player.profile:
        caller.change(lambda draft: raise_solved(draft.profile, lesson_id, number))
    return tried


def raise_solved(profile: Profile, lesson_id: str, steps: int) -> None:
    if steps > profile.lessons.get(lesson_id, 0):
        profile.lessons = profile.lessons | {lesson_id: steps}
