"""What is stored as JSON.

A field added later needs a default, so that older rows open. An object that does not fit this
release's types is taken for a newer one's, and left alone.
"""

import logging
from collections.abc import Iterable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.store.errors import Damaged, TooNew

log = logging.getLogger(__name__)

Count = Annotated[int, Meta(ge=0)]
Stored = TypeVar("Stored", bound=Struct)

encode = msgspec.json.encode


class Document(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Unknown fields are refused, because saving the document again would drop them.

    A field at its default is not stored, so a released default can never change.
    """


def decode(data: bytes, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, TypeError, ValueError, RecursionError) as error:
        if isinstance(error, msgspec.ValidationError) and data.startswith(b"{"):
            raise TooNew(f"a stored {kind.__name__} is from a newer twenty48") from None
        # The decoder's own words may quote the data, and with it a seed.
        raise Damaged(f"unreadable {kind.__name__} ({type(error).__name__})") from None


def decode_rows(rows: Iterable[tuple[str, bytes]], kind: type[Stored]) -> list[Stored]:
    """A row that is damaged is logged and left out, so that it does not cost the rest."""
    found = []
    for row_id, data in rows:
        try:
            found.append(decode(data, kind))
        except Damaged as error:
            log.error("row %s: %s", row_id, error)
    return found
