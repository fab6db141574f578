"""Rendering an HTML page in the visitor's language and theme."""

import gzip
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import brotli
import msgspec
from flask import Flask, Response, current_app, render_template, request

from game.serving.assets import FILE_LIST, Assets
from game.web import cookies
from game.web.inline import Inline
from game.web.languages import Languages, catalogue_file, fill_blanks

#: Only entries with these prefixes travel in the game's page. The rest are fetched when needed.
_FIRST_SCREEN = ("play.", "label.")
#: A page is compressed for each answer. Higher levels take many times as long.
_BROTLI_QUALITY = 5
#: Room for a name of 24 long emoji, which is 3,000 characters once percent-encoded.
_LONGEST_PREFERENCES = 3500


class Pages:
    def __init__(self, app: Flask, static: Path, assets: Assets, languages: Languages) -> None:
        self._assets = assets
        self._languages = languages
        self._bundled = {
            path.relative_to(static / "dist").as_posix(): path.read_text(encoding="utf-8")
            for pattern in ("dist/inline/*", "dist/screens.css")
            for path in static.glob(pattern)
        }
        app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
        app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
        app.extensions["pages"] = self

    def _language(self) -> str:
        asked = (tag for tag, quality in request.accept_languages if quality)
        return self._languages.choose([_preferences().get("language", ""), *asked])

    def visitors_words(self) -> dict[str, str]:
        return self._languages.words[self._language()]

    def render(self, template: str, boot: dict[str, object], status: int) -> Response:
        root, preferences, language = f"{request.script_root}/", _preferences(), self._language()
        words = self._languages.words[language]
        needed = _FIRST_SCREEN if template == "index.html" else ""
        shared = {
            "root": root,
            "language": language,
            "languages": self._languages.names,
            "catalogue": self._assets.address(catalogue_file(language)),
            "words": {key: text for key, text in words.items() if key.startswith(needed)},
        }
        inline = Inline()
        html = render_template(
            template,
            language=language,
            preferences={} if boot.get("cached") else preferences,
            t=lambda key, **blanks: fill_blanks(words[key], blanks),
            number=lambda value: f"{value:,}".replace(",", words["language.thousands"]),
            assets=self._assets,
            inline=inline,
            bundled=self._bundled,
            static=lambda name: root + self._assets.address(name),
            boot=msgspec.to_builtins(boot | shared),
        )
        response = Response(html, status, {"Content-Security-Policy": inline.policy()})
        if boot.get("cached"):
            response.headers["Twenty48-Files"] = self._assets.address(FILE_LIST)
            response.headers["Twenty48-Catalogue"] = catalogue_file(language)
        if preferences:
            # Safari keeps a cookie for only a week unless the server sets it.
            cookies.put(request, response, cookies.PREFERENCES, urlencode(preferences))
        if request.accept_encodings["br"]:
            response.set_data(brotli.compress(response.get_data(), quality=_BROTLI_QUALITY))
            response.content_encoding = "br"
        elif request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data()))
            response.content_encoding = "gzip"
        return response


def _preferences() -> dict[str, str]:
    saved = next(iter(cookies.values(request, cookies.PREFERENCES)), "")
    return dict(parse_qsl(saved[:_LONGEST_PREFERENCES]))


def forget_name(response: Response) -> Response:
    """Take the player's name out of their preferences, and leave the rest."""
    preferences = _preferences()
    if preferences.pop("name", None):
        cookies.put(request, response, cookies.PREFERENCES, urlencode(preferences))
    return response


def visitors_words() -> dict[str, str]:
    """The catalogue in the language that this visitor's pages are in."""
    pages: Pages = current_app.extensions["pages"]
    return pages.visitors_words()


def render(template: str, boot: dict[str, object], status: int = 200) -> Response:
    """A page, with `boot` in it for its script."""
    pages: Pages = current_app.extensions["pages"]
    return pages.render(template, boot, status)
