"""What the tables hold in place of a text that must be recognised, but never read back."""

from hashlib import blake2b


def digest_of(text: str) -> str:
    """Stored cookies and private links are found by this, so it can never change."""
    return blake2b(text.encode(), digest_size=16).hexdigest()
