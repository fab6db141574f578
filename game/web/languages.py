"""The catalogues in static/locales, one i18next JSON file for each language."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

FALLBACK = "en"
_TRADITIONAL_REGIONS = {"tw", "hk", "mo"}


def fill_blanks(entry: str, values: Mapping[str, object]) -> str:
    """A value that looks like a blank is left as it is.

    >>> fill_blanks("{{name}} scored {{score}}", {"name": "{{score}}", "score": 8})
    '{{score}} scored 8'
    """
    return re.sub(r"{{(\w+)}}", lambda blank: str(values[blank[1]]), entry)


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
        self.words: dict[str, dict[str, str]] = {
            tag: found[FALLBACK] | words for tag, words in found.items()
        }
        self.names = {tag: words["language.name"] for tag, words in self.words.items()}

    def choose(self, wanted: Iterable[str]) -> str:
        """The first wanted language that we have, exactly or else in some variety."""
        tags = [tag.lower() for tag in wanted]
        for place, tag in enumerate(tags):
            # Browsers put a bare "zh" after "zh-TW" by themselves. It does not mean Simplified.
            if tag == "zh" and "zh-hant" in map(_written_form, tags[:place]):
                continue
            exact = (ours for ours in self.words if ours.lower() == tag)
            akin = (ours for ours in self.words if _written_form(ours) == _written_form(tag))
            if found := next(exact, None) or next(akin, None):
                return found
        return FALLBACK
