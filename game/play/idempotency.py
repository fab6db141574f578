"""Applying a request exactly once, however often it is sent.

The player's row keeps a receipt for their latest change. A request with the same idempotency key
is a repeat, and gets the same answer. A `fingerprint` is any text that sums up a request.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import KeyReused, Stale
from game.store.documents.profile import Profile, Receipt


class Idempotency(NamedTuple):
    idempotency_key: str = ""
    rev: int | None = None  #: the revision that it builds on

    def is_repeat(self, draft: Draft, fingerprint: str) -> bool:
        if receipt := self.earlier_receipt(draft):
            check_same_request(receipt, fingerprint)
        return receipt is not None

    def change(self, caller: Caller, fingerprint: str, act: Callable[[Draft], None]) -> Profile:
        """The usual case: act unless this is a repeat, and give the player's profile."""

        def work(draft: Draft) -> Profile:
            if not self.is_repeat(draft, fingerprint):
                act(draft)
                self.leave_receipt(draft, fingerprint)
            return draft.profile

        return caller.change(work)

    def is_latest(self, draft: Draft) -> bool:
        """Whether the player's latest change was made under this idempotency key."""
        receipt = draft.profile.receipt
        return receipt is not None and receipt.idempotency_key == self.idempotency_key

    def earlier_receipt(self, draft: Draft) -> Receipt | None:
        """The receipt, if this is a repeat. Otherwise it must build on the newest revision."""
        profile = draft.player.profile
        if profile is None:
            return None
        if self.is_latest(draft):
            return profile.receipt
        if self.rev not in (None, profile.rev):
            raise Stale(profile)
        return None

    def leave_receipt(self, draft: Draft, fingerprint: str, dirs: int = 0, steps: int = 0) -> None:
        if draft.changed:
            receipt = Receipt(self.idempotency_key, digest(fingerprint), dirs, steps)
            draft.profile.receipt = receipt if self.idempotency_key else None


def check_same_request(receipt: Receipt, fingerprint: str) -> None:
    if receipt.request != digest(fingerprint):
        raise KeyReused


def digest(fingerprint: str) -> str:
    return blake2b(fingerprint.encode(), digest_size=8).hexdigest()
