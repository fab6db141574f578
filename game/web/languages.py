"""The catalogues in static/locales, one i18next JSON file for each language."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

FALLBACK = "en"
#: The entry that says which English a translation was made from. Only tests read it.
SOURCE = "language.source"
_TRADITIONAL_REGIONS = {"tw", "hk", "mo"}


def catalogue_file(tag: str) -> str:
    return f"locales/{tag}.json"


def fill_blanks(entry: str, values: Mapping[str, object]) -> str:
    """A value that looks like a blank is left as it is.

    >>> fill_blanks("{{name}} scored {{score}}", {"name": "{{score}}", "score": 8})
    '{{score}} scored 8'
    """
    return re.sub(r"{{(\w+)}}", lambda blank: str(values[blank[1]]), entry)


def base_key(key: str) -> str:
    """An entry's name, without the suffix of a plural form.

    >>> base_key("files.added_few")
    'files.added'
    """
    return re.sub(r"_(zero|one|two|few|many|other)$", "", key)


def _completed(words: dict[str, str], english: dict[str, str]) -> dict[str, str]:
    """With English for what it lacks. An entry's plural forms are never from both."""
    translated = set(map(base_key, words))
    lacking = {key: text for key, text in english.items() if base_key(key) not in translated}
    return lacking | {key: text for key, text in words.items() if key != SOURCE}


def _written_form(tag: str) -> str:
    """A tag's language, with its script if that is Chinese, whose two are not interchangeable."""
    language, *rest = tag.lower().replace("_", "-").split("-")
    if language != "zh":
        return language
    traditional = "hant" in rest or ("hans" not in rest and _TRADITIONAL_REGIONS & set(rest))
    return "zh-hant" if traditional else "zh-hans"


class Languages:
    def __init__(self, folder: Path) -> None:
        found = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
        self.words = {tag: _completed(words, found[FALLBACK]) for tag, words in found.items()}
        self.names = {tag: words["language.name"] for tag, words in self.words.items()}

    def files(self) -> dict[str, bytes]:
        """Each catalogue as a visitor downloads it, by its name among the static files."""
        return {
            catalogue_file(tag): msgspec.json.encode(words) for tag, words in self.words.items()
        }

    def choose(self, wanted: Iterable[str]) -> str:
        """The first wanted language that we have, exactly or else in some variety."""
        for tag in map(str.lower, wanted):
            exact = (ours for ours in self.words if ours.lower() == tag)
            akin = (ours for ours in self.words if _written_form(ours) == _written_form(tag))
            if found := next(exact, None) or next(akin, None):
                return found
        return FALLBACK
