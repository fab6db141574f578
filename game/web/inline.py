"""Styles and scripts that travel inside a page, each allowed by its hash and no other."""

from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup

from game.serving.security_headers import content_security_policy


class Inline:
    """One for each answer. Its text is not escaped, so it must never hold a player's words."""

    def __init__(self) -> None:
        self._styles: list[str] = []
        self._scripts: list[str] = []

    def style(self, text: str) -> Markup:
        self._styles.append(_hash_source(text))
        return Markup(f"<style>{text}</style>")

    def script(self, text: str) -> Markup:
        self._scripts.append(_hash_source(text))
        return Markup(f"<script>{text}</script>")

    def policy(self) -> str:
        return content_security_policy(self._styles, self._scripts)


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
