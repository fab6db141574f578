"""What a request must be before the application sees it: whole, bounded and well addressed.

These checks are WSGI, so they hold under every server and on every route.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from game.serving.proxies import BehindProxies
from game.serving.refusals import refusal
from game.serving.request_body import read_body

LARGEST_HEADER = 8 * 1024
#: Cookie alone may take up all of this, because other applications on the host add to it.
LARGEST_HEAD = 64 * 1024

_HEAD_TOO_LARGE = refusal(
    431, "too_large", "A header other than Cookie must be at most 8 KB, and all together 64 KB."
)


def with_request_checks(app: WSGIApplication, proxies: int) -> WSGIApplication:
    """`app` behind the checks, believing the X-Forwarded headers of that many proxies."""

    def whole(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["PATH_INFO"] = rooted(environ.get("PATH_INFO", ""))
        return (read_body(environ) or app)(environ, start_response)

    addressed = BehindProxies(whole, proxies)

    def bounded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (_check_head_size(environ) or addressed)(environ, start_response)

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
