"""Reading stored reviews. One that an earlier coach made is good only for its habits."""

from msgspec import Struct, field

from game.coach.diagnosis import Counts
from game.coach.habits import Habit
from game.coach.review import COACH, Review
from game.store.documents import decode
from game.store.errors import Damaged, TooNew


class _Maker(Struct):
    coach: int = 1


class Diagnosed(_Maker):
    """The part of a review that progress goes by."""

    focus: Habit | None = None
    tally: Counts = field(default_factory=Counts)


def read(data: bytes | None) -> Review | None:
    """None for one that has to be worked out again."""
    try:
        return decode(data, Review) if data and _coach_of(data) == COACH else None
    except Damaged:
        return None


def diagnosis_in(data: bytes) -> Diagnosed | None:
    """None if it has counted no habits."""
    try:
        _coach_of(data)
        found = decode(data, Diagnosed)
    except Damaged:
        return None
    return found if found.tally.counts else None


def _coach_of(data: bytes) -> int:
    coach = decode(data, _Maker).coach
    if coach > COACH:
        raise TooNew(f"a stored review is by coach {coach}, from a newer twenty48")
    return coach
