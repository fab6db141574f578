"""Reading a stored review, which is of use only if today's coach made it."""

from msgspec import Struct

from game.coach.review import COACH, Review
from game.store.documents import decode
from game.store.errors import Damaged, TooNew


class _Maker(Struct):
    coach: int = 1


def read(data: bytes | None) -> Review | None:
    """None for one that has to be worked out again."""
    try:
        coach = decode(data, _Maker).coach if data else 0
        if coach > COACH:
            raise TooNew(f"a stored review is by coach {coach}, from a newer twenty48")
        review = decode(data, Review) if data and coach == COACH else None
    except Damaged:
        return None
    return review if review and review.done else None  # earlier releases stored some half done
