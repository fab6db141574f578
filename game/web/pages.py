"""Rendering an HTML page in the visitor's language."""

import gzip
import json
from pathlib import Path

import msgspec
from flask import Flask, Response, current_app, render_template, request

from game.web.assets import Assets

#: Entries with this prefix travel in the page. The rest are fetched when they are needed.
_FIRST_SCREEN = "play."


class Pages:
    def __init__(self, app: Flask, static: Path, assets: Assets) -> None:
        self._assets = assets
        self._words: dict[str, str] = json.loads((static / "locales/en.json").read_bytes())
        app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
        app.extensions["pages"] = self

    def render(self, template: str, boot: dict[str, object], status: int) -> Response:
        root = f"{request.script_root}/"
        words = {key: text for key, text in self._words.items() if key.startswith(_FIRST_SCREEN)}
        html = render_template(
            template,
            language="en",
            t=self._words.__getitem__,
            assets=self._assets,
            static=lambda name: root + self._assets.address(name),
            boot=msgspec.to_builtins({**boot, "root": root, "language": "en", "words": words}),
        )
        response = Response(html, status, {"Cache-Control": "no-store"})
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data()))
            response.content_encoding = "gzip"
        return response


def render(template: str, boot: dict[str, object], status: int = 200) -> Response:
    """A page, with `boot` in it for its script."""
    pages: Pages = current_app.extensions["pages"]
    return pages.render(template, boot, status)
