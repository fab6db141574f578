"""The names that players put on the leaderboard and on their links."""

import re
import unicodedata

from game import Malformed
from game.play.errors import NameRefused
from game.store.database import Database
from game.store.leaderboard import moderation

LONGEST = 24

# Persian, Indic scripts and emoji need these. Other format characters can disguise a name.
_JOINERS = "\u200c\u200d"


def _flag(region: str) -> str:
    """A black flag, the region's code in invisible tag characters, and a closing tag."""
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


# The forms of emoji in Unicode's UTS #51. Whole blocks are taken, so that new emoji pass too.
_SYMBOL = "[\xa9\xae\u203c\u2049\u2122-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_STYLED = _SYMBOL + "[\ufe0f\U0001f3fb-\U0001f3ff]?"  # in colour, or with a skin tone
_EMOJI = re.compile(
    "|".join(
        [
            # Unicode recommends only these three. Any other run of tags could be hidden text.
            *map(_flag, ("gbeng", "gbsct", "gbwls")),
            "[\U0001f1e6-\U0001f1ff]{2}",  # a country's flag
            "[0-9#*]\ufe0f?\u20e3",  # a keycap
            f"{_STYLED}(?:\u200d{_STYLED}){{0,3}}",  # one symbol, or up to a family of four
        ]
    )
)


def accepted(database: Database, text: str) -> str:
    """As `clean`, unless the host has removed that name."""
    name = clean(text)
    if moderation.is_refused(database, name):
        raise NameRefused
    return name


def clean(text: str) -> str:
    """Trimmed, in NFC and with single spaces. An emoji counts as one character."""
    name = unicodedata.normalize("NFC", text).strip()
    for character in _characters(name):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS:
            raise Malformed(f"name must not hold the control character U+{ord(character):04X}.")
    name = " ".join(name.split())
    if not any(map(_is_visible, name)) or len(_characters(name)) > LONGEST:
        raise Malformed(f"name must have 1 to {LONGEST} characters, at least one of them visible.")
    return name


def _is_visible(character: str) -> bool:
    """One that is unassigned or for private use may be drawn as nothing. New emoji are not."""
    is_known = unicodedata.category(character)[0] not in "CMZ" or _EMOJI.match(character)
    return bool(is_known) and character not in moderation.BLANKS


def _characters(name: str) -> str:
    """The name with each emoji cut to its first code point."""
    return _EMOJI.sub(lambda emoji: emoji[0][0], name)
