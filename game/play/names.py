"""The names that players put on the leaderboard."""

import unicodedata

from game import Malformed

LONGEST = 24

# Persian, Indic scripts and emoji need these. Other format characters can disguise a name.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean(text: str) -> str:
    """Trimmed, in NFC and with single spaces."""
    name = unicodedata.normalize("NFC", text).strip()
    for character in name:
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS:
            raise Malformed(f"name must not hold the control character U+{ord(character):04X}.")
    name = " ".join(name.split())
    visible = any(
        unicodedata.category(c)[0] not in "MZ" and c not in _JOINERS + _BLANKS for c in name
    )
    if not visible or len(name) > LONGEST:
        raise Malformed(f"name must have 1 to {LONGEST} characters, at least one of them visible.")
    return name
