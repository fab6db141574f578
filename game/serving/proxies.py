"""Where a request comes from and what address it was sent to, with or without a proxy in front.

Links, the cookie's Secure flag and the CSRF check need the address that the visitor sees, and many
proxies do not pass it on. So our page sends its own origin in the header Page-Origin. Another
site's page cannot: its browser first asks whether it may (a CORS preflight), and we never agree.
A program can send anything there, as it can in Host, and changes only its own answer by that.
The visitor's address, which the rate limits count, is taken from trusted proxies alone.
"""

import logging
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.sansio.utils import get_current_url

from game.serving.refusals import refusal
from game.serving.security_headers import UNDECLARED_TLS

log = logging.getLogger(__name__)

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[\w.-]{1,255})(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_PREFIX = re.compile(r"(/(?!\.\.?(/|$))[\w.~%@:+=,!$&()*\x80-\xff-]+)*/?", re.ASCII)
_LOOPBACK = re.compile(r"(localhost|127\.[\d.]+|\[::1\])(:\d+)?")

# Opening a page sends no Page-Origin, yet may renew a cookie. This one comes back only over TLS.
_TLS_COOKIE = "twenty48_tls=1"
_TLS_COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow
#: The query with which static/js/opening/load_failure.js reports that it is under a prefix.
_PREFIX_REPORT = "unknown-prefix"

_BAD_HOST = "Host or X-Forwarded-Host is not a host name and port."
_BAD_SCHEME = "X-Forwarded-Proto must be http or https."
_BAD_PREFIX = "X-Forwarded-Prefix must be a path, such as /2048."
_BAD_PAGE_ORIGIN = "Page-Origin must be an origin, such as https://game.example."

_REFUSED = "a request was refused: %s"
_HIDDEN_ADDRESS = (
    "a page at %s reached us as %s. It plays, but previews of its links are wrong until the proxy "
    "sends X-Forwarded-Proto, and Host with its port (or X-Forwarded-Host, with GAME_PROXIES set)"
)
_UNKNOWN_PREFIX = (
    "a page under a prefix could not load: the proxy must send X-Forwarded-Prefix, with "
    "GAME_PROXIES set"
)
_UNTRUSTED_PROXY = (
    "X-Forwarded-For is ignored, since GAME_PROXIES is 0. If a proxy is the only way in, set it "
    "to 1, or all visitors share one rate limit"
)
_NO_VISITOR_ADDRESS = (
    "GAME_PROXIES is set, but a page's request came without X-Forwarded-For, so a visitor could "
    "forge it. All visitors share one rate limit until the proxy sends it and twenty48 is restarted"
)


class BehindProxies:
    """`app`, believing the X-Forwarded headers of that many proxies."""

    def __init__(self, app: WSGIApplication, proxies: int) -> None:
        self._app, self._proxies = app, proxies
        self._logged: set[str] = set()
        self._forwarded_for_is_forgeable = False
        self._forwarded: WSGIApplication = self._addressed
        # Every proxy adds to X-Forwarded-For, but most replace the other three. So of those, the
        # value that counts is that of the farthest trusted proxy which left one.
        for hops in range(proxies, 0, -1):
            self._forwarded = ProxyFix(
                self._forwarded, x_for=proxies, x_proto=hops, x_host=hops, x_prefix=hops
            )

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._forwarded_for_is_forgeable:
            environ.pop("HTTP_X_FORWARDED_FOR", None)
        return self._forwarded(environ, start_response)

    def _addressed(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        declared = environ["wsgi.url_scheme"] = environ["wsgi.url_scheme"].lower()
        if fault := _fault_in_address(environ):
            self._log_once(_REFUSED % fault)
            return refusal(400, "bad_request", fault)(environ, start_response)
        # Anyone may claim TLS, since that only makes their own cookie and links stricter.
        claimed = environ.get("HTTP_X_FORWARDED_PROTO", "").lower()
        if not self._proxies and claimed.startswith("https"):
            environ["wsgi.url_scheme"] = "https"
        told = environ["wsgi.url_scheme"]

        if page := environ.get("HTTP_PAGE_ORIGIN"):
            self._check_set_up(environ, page)
            environ["wsgi.url_scheme"], _, environ["HTTP_HOST"] = page.partition("://")
        elif _TLS_COOKIE in environ.get("HTTP_COOKIE", "") and "HTTP_ORIGIN" not in environ:
            environ["wsgi.url_scheme"] = "https"
        if environ.get("QUERY_STRING") == _PREFIX_REPORT:
            self._log_once(_UNKNOWN_PREFIX)

        if environ["wsgi.url_scheme"] == "https":
            environ[UNDECLARED_TLS] = declared != "https"
            if told != "https":
                start_response = _with_tls_cookie(start_response)
        return self._app(environ, start_response)

    def _check_set_up(self, environ: WSGIEnvironment, page: str) -> None:
        """A request from our own page shows what the proxy leaves out."""
        scheme, host = environ["wsgi.url_scheme"], environ.get("HTTP_HOST", "").lower()
        seen = f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"
        if page != seen:
            self._log_once(_HIDDEN_ADDRESS, page, seen)
        if "HTTP_X_FORWARDED_FOR" in environ:
            if not self._proxies:
                self._log_once(_UNTRUSTED_PROXY)
        # A host who tries the game on its own machine goes round the proxy, which proves nothing.
        elif self._proxies and not (page == seen and _LOOPBACK.fullmatch(host)):
            self._forwarded_for_is_forgeable = True
            self._log_once(_NO_VISITOR_ADDRESS)

    def _log_once(self, message: str, *values: str) -> None:
        """Visitors cause these lines, and must not be able to fill the log."""
        if message not in self._logged:
            self._logged.add(message)
            log.warning(message, *values)


def _with_tls_cookie(start_response: StartResponse) -> StartResponse:
    """It is set whenever another cookie is, so that it outlasts them."""
    cookie = f"{_TLS_COOKIE}; Max-Age={_TLS_COOKIE_SECONDS}; Secure; HttpOnly; Path=/; SameSite=Lax"

    def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
        if "Set-Cookie" in dict(headers):
            headers = [*headers, ("Set-Cookie", cookie)]
        return start_response(status, headers, *failure)

    return start


def _fault_in_address(environ: WSGIEnvironment) -> str | None:
    """Links and the cookie's path are built from these."""
    if environ["wsgi.url_scheme"] not in ("http", "https"):
        return _BAD_SCHEME
    if "HTTP_HOST" in environ and not _is_host(environ["HTTP_HOST"]):
        return _BAD_HOST
    if page := environ.get("HTTP_PAGE_ORIGIN"):
        scheme, _, host = page.partition("://")
        if scheme not in ("http", "https") or not _is_host(host):
            return _BAD_PAGE_ORIGIN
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
