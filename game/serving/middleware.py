"""What a request must be before the application sees it: whole, bounded and well addressed.

These checks are WSGI, so they hold under every server and on every route.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from http import HTTPStatus
from io import BytesIO
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec
from werkzeug.exceptions import ClientDisconnected
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.sansio.utils import get_current_url

from game.serving.security_headers import with_security_headers

LARGEST_BODY = 64 * 1024
LARGEST_FILE = 4 * 1024 * 1024
LARGEST_HEADER = 8 * 1024
#: Cookie alone may take up all of this, because other applications on the host add to it.
LARGEST_HEAD = 64 * 1024

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[\w.-]{1,255})(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_PREFIX = re.compile(r"(/(?!\.\.?(/|$))[\w.~%@:+=,!$&()*\x80-\xff-]+)*/?", re.ASCII)


def refusal(status: int, code: str, message: str, *headers: tuple[str, str]) -> WSGIApplication:
    """An application that gives one JSON error, in the same shape as Flask's."""
    body = msgspec.json.encode({"error": code, "message": message})
    head = [("Content-Type", "application/json"), ("Content-Length", str(len(body))), *headers]

    def refuse(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(f"{status} {HTTPStatus(status).phrase}", head)
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [body]

    return with_security_headers(refuse)


class BodyLimit(NamedTuple):
    most_bytes: int
    too_large: WSGIApplication


_BODY = BodyLimit(LARGEST_BODY, refusal(413, "too_large", "The body must be at most 64 KB."))
_FILE = BodyLimit(LARGEST_FILE, refusal(413, "too_large", "The file must be at most 4 MB."))

BODY_CUT_OFF = refusal(400, "bad_request", "The body did not arrive whole. Send it again.")
_HEAD_TOO_LARGE = refusal(
    431, "too_large", "A header other than Cookie must be at most 8 KB, and all together 64 KB."
)
_BAD_HOST = refusal(400, "bad_request", "Host or X-Forwarded-Host is not a host name and port.")
_BAD_SCHEME = refusal(400, "bad_request", "X-Forwarded-Proto must be http or https.")
_BAD_PREFIX = refusal(400, "bad_request", "X-Forwarded-Prefix must be a path, such as /2048.")


def with_request_checks(app: WSGIApplication, proxies: int) -> WSGIApplication:
    """`app` behind the checks, believing the X-Forwarded headers of that many proxies."""

    def addressed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (_check_address(environ) or _read_body(environ) or app)(environ, start_response)

    inner: WSGIApplication = addressed
    if proxies:
        inner = ProxyFix(inner, x_for=proxies, x_proto=proxies, x_host=proxies, x_prefix=proxies)

    def bounded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (_check_head_size(environ) or inner)(environ, start_response)

    return bounded


def _check_head_size(environ: WSGIEnvironment) -> WSGIApplication | None:
    total = 0
    for name, value in environ.items():
        if name.startswith(("HTTP_", "CONTENT_")):
            total += len(name) + len(value)
            if len(value) > LARGEST_HEADER and name != "HTTP_COOKIE":
                return _HEAD_TOO_LARGE
    return _HEAD_TOO_LARGE if total > LARGEST_HEAD else None


def _check_address(environ: WSGIEnvironment) -> WSGIApplication | None:
    """Links and the cookie's path are built from these three."""
    scheme = environ["wsgi.url_scheme"] = environ["wsgi.url_scheme"].lower()
    if scheme not in ("http", "https"):
        return _BAD_SCHEME
    if "HTTP_HOST" in environ and not _is_host(environ["HTTP_HOST"]):
        return _BAD_HOST
    prefix = environ.get("SCRIPT_NAME")
    return _BAD_PREFIX if prefix and not _PREFIX.fullmatch(prefix) else None


@lru_cache(maxsize=64)
def _is_host(host: str) -> bool:
    if not _HOST.fullmatch(host):
        return False
    try:
        get_current_url("http", host)  # fails on bad punycode, IPv6 addresses and port numbers
    except ValueError:
        return False
    return True


def body_limit(environ: WSGIEnvironment) -> BodyLimit:
    return _FILE if environ.get("PATH_INFO") == "/import" else _BODY


def announced_length(environ: WSGIEnvironment) -> int:
    """Content-Length, or 0 if there is none that can be read."""
    try:
        return max(int(environ.get("CONTENT_LENGTH") or 0), 0)
    except ValueError:
        return 0


def _read_body(environ: WSGIEnvironment) -> WSGIApplication | None:
    """Read it here, so that even a route which takes no body never acts on half a request."""
    chunked, length = "HTTP_TRANSFER_ENCODING" in environ, announced_length(environ)
    most_bytes, too_large = body_limit(environ)
    if length > most_bytes:
        return too_large
    if not (chunked or length):
        return None
    wanted, body = most_bytes + 1 if chunked else length, bytearray()
    try:
        while len(body) < wanted and (more := environ["wsgi.input"].read(wanted - len(body))):
            body += more
    except (OSError, ValueError, ClientDisconnected):
        return BODY_CUT_OFF
    if len(body) > most_bytes:
        return too_large
    if len(body) < length:
        return BODY_CUT_OFF
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = BytesIO(body), str(len(body))
    return None
