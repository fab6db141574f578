"""What a request must be before the application sees it: whole, bounded and well addressed.

These checks are WSGI, so they hold under every server and on every route.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.sansio.utils import get_current_url

from game.serving.refusals import refusal
from game.serving.request_body import read_body

LARGEST_HEADER = 8 * 1024
#: Cookie alone may take up all of this, because other applications on the host add to it.
LARGEST_HEAD = 64 * 1024

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[\w.-]{1,255})(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_PREFIX = re.compile(r"(/(?!\.\.?(/|$))[\w.~%@:+=,!$&()*\x80-\xff-]+)*/?", re.ASCII)

_HEAD_TOO_LARGE = refusal(
    431, "too_large", "A header other than Cookie must be at most 8 KB, and all together 64 KB."
)
_BAD_HOST = refusal(400, "bad_request", "Host or X-Forwarded-Host is not a host name and port.")
_BAD_SCHEME = refusal(400, "bad_request", "X-Forwarded-Proto must be http or https.")
_BAD_PREFIX = refusal(400, "bad_request", "X-Forwarded-Prefix must be a path, such as /2048.")


def with_request_checks(app: WSGIApplication, proxies: int) -> WSGIApplication:
    """`app` behind the checks, believing the X-Forwarded headers of that many proxies."""

    def addressed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["PATH_INFO"] = rooted(environ.get("PATH_INFO", ""))
        return (_check_address(environ) or read_body(environ) or app)(environ, start_response)

    inner: WSGIApplication = addressed
    # Every proxy adds to X-Forwarded-For, but most replace the other three. So of those, the value
    # that counts is that of the farthest trusted proxy which left one.
    for hops in range(proxies, 0, -1):
        inner = ProxyFix(inner, x_for=proxies, x_proto=hops, x_host=hops, x_prefix=hops)

    def bounded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (_check_head_size(environ) or inner)(environ, start_response)

    return bounded


def rooted(path: str) -> str:
    """A proxy that strips a prefix may leave no slash before the rest, or two."""
    return "/" + path.lstrip("/")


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
