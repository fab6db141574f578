"""A known set of languages, so that adding one to the game changes no test."""

import json
import shutil

from game.web import factory


def use_languages(folder, monkeypatch, **added):
    """Apps that are made after this have English, Chinese and the added catalogues."""
    root = folder / "page"
    shutil.copytree(factory.ROOT / "templates", root / "templates")
    shutil.copytree(factory.ROOT / "static", root / "static")
    locales = root / "static/locales"
    for path in locales.glob("*.json"):
        if path.stem not in ("en", "zh-Hans"):
            path.unlink()
    for tag, words in added.items():
        (locales / f"{tag}.json").write_text(json.dumps(words))
    monkeypatch.setattr(factory, "ROOT", root)
