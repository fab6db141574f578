"""Reading and writing our two cookies.

Browsers share cookies between all servers on one host name, whatever their port. So the session
cookie is a list of tokens, joined by dots: each server finds its own there, and keeps the others.
"""

import re
from functools import lru_cache

from flask import Request, Response
from werkzeug.http import dump_cookie

SESSION = "twenty48"
#: Written by static/js/settings/preferences.js. A cookie is known before the first paint.
PREFERENCES = "twenty48_preferences"

#: Use renews it. Browsers allow 400 days at most.
KEEP_SECONDS = 400 * 86_400
MOST_TOKENS = 16
_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


def values(request: Request, name: str) -> list[str]:
    """Every cookie of this name.

    `request.cookies` will not do: a stray quote in another program's cookie hides ours from it.
    """
    pairs = (pair.partition("=") for pair in request.environ.get("HTTP_COOKIE", "").split(";"))
    return [value.strip(' \t"') for key, _, value in pairs if key.strip() == name]


def session_tokens(request: Request) -> list[str]:
    """The most recently used comes first."""
    found = (token for value in values(request, SESSION) for token in value.split("."))
    return list(dict.fromkeys(filter(_TOKEN.fullmatch, found)))[:MOST_TOKENS]


def put(request: Request, response: Response, name: str, value: str) -> None:
    """Set a cookie, or remove it if the value is empty."""
    header = _header(name, value, request.script_root or "/", request.is_secure)
    response.headers.add("Set-Cookie", header)


@lru_cache(maxsize=1024)  # every move renews the cookie, and this is a twentieth of its cost
def _header(name: str, value: str, path: str, secure: bool) -> str:
    return dump_cookie(
        name,
        value,
        max_age=KEEP_SECONDS if value else 0,
        sync_expires=not value,
        path=path,
        secure=secure,
        httponly=name == SESSION,
        samesite="Lax",
    )
