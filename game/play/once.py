"""Applying a request exactly once, however often it is sent.

The player's row keeps a receipt for their latest change. A request under the same key is a
repeat, and gets the same answer.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

from game.play.draft import Draft
from game.play.errors import KeyReused, Stale
from game.play.visit import Visit
from game.store.documents import Progress, Receipt


class Once(NamedTuple):
    """What a request says about itself. `asked`, below, is any text that sums up what it wants."""

    key: str = ""  #: its Idempotency-Key
    rev: int | None = None  #: the revision that it builds on

    def is_repeat(self, draft: Draft, asked: str) -> bool:
        if receipt := self.earlier_receipt(draft):
            check_same_request(receipt, asked)
        return receipt is not None

    def change(self, visit: Visit, asked: str, act: Callable[[Draft], None]) -> Progress:
        """The usual case: act unless this is a repeat, and give the player's progress."""

        def work(draft: Draft) -> Progress:
            if not self.is_repeat(draft, asked):
                act(draft)
                self.leave_receipt(draft, asked)
            return draft.progress

        return visit.change(work)

    def earlier_receipt(self, draft: Draft) -> Receipt | None:
        """The receipt, if this is a repeat. Otherwise it must build on the newest revision."""
        progress = draft.player.progress
        if progress is None:
            return None
        if progress.receipt and progress.receipt.key == self.key:
            return progress.receipt
        if self.rev not in (None, progress.rev):
            raise Stale(progress)
        return None

    def leave_receipt(self, draft: Draft, asked: str, dirs: int = 0, steps: int = 0) -> None:
        if draft.updated:
            receipt = Receipt(self.key, _digest(asked), dirs, steps) if self.key else None
            draft.update(receipt=receipt)


def check_same_request(receipt: Receipt, asked: str) -> None:
    if receipt.request != _digest(asked):
        raise KeyReused


def _digest(asked: str) -> str:
    return blake2b(asked.encode(), digest_size=8).hexdigest()
