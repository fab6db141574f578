"""Which entries of a translation were made from English that has changed since.

A catalogue keeps a short digest of each English entry that it was made from. Once it is up to
date, `python -m harness.translations de fr` records that for those languages.
"""

import json
import sys
from hashlib import blake2b
from pathlib import Path

from game.web.languages import FALLBACK, SOURCE, base_key

LOCALES = Path(__file__).parents[1] / "static/locales"


def read(tag: str) -> dict[str, str]:
    words: dict[str, str] = json.loads((LOCALES / f"{tag}.json").read_bytes())
    return words


def _digest(key: str, text: str) -> str:
    return blake2b(f"{key} {text}".encode(), digest_size=3).hexdigest()


def outdated(words: dict[str, str], english: dict[str, str]) -> set[str]:
    made_from = set(words.get(SOURCE, "").split())
    return {base_key(key) for key, text in english.items() if _digest(key, text) not in made_from}


def stamped(words: dict[str, str], english: dict[str, str]) -> dict[str, str]:
    return words | {SOURCE: " ".join(_digest(key, text) for key, text in english.items())}


def main() -> None:
    for tag in sys.argv[1:]:
        text = json.dumps(stamped(read(tag), read(FALLBACK)), ensure_ascii=False, indent=2)
        (LOCALES / f"{tag}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
