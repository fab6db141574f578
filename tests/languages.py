"""The languages that the game has, and adding one for a test."""

import json
import shutil

from game.web import factory

TAGS = sorted(path.stem for path in factory.ROOT.glob("static/locales/*.json"))


def use_languages(folder, monkeypatch, **added):
    """Apps that are made after this have these catalogues too."""
    root = folder / "page"
    shutil.copytree(factory.ROOT / "templates", root / "templates")
    shutil.copytree(factory.ROOT / "static", root / "static")
    for tag, words in added.items():
        (root / f"static/locales/{tag}.json").write_text(json.dumps(words))
    monkeypatch.setattr(factory, "ROOT", root)
