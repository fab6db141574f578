"""The refusal of changes from other sites, and the headers that every answer carries."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import secure
from flask import Request

from game.web.errors import CrossSite

_POLICY = (
    secure.ContentSecurityPolicy()
    .default_src("'self'")
    .object_src("'none'")
    .base_uri("'none'")
    .form_action("'self'")
    .frame_ancestors("'none'")
)
_HEADERS = list(
    secure.Secure(
        cache=secure.CacheControl().no_store(),
        coop=secure.CrossOriginOpenerPolicy().same_origin(),
        corp=secure.CrossOriginResourcePolicy().same_origin(),
        csp=_POLICY,
        permissions=secure.PermissionsPolicy().camera().geolocation().microphone(),
        referrer=secure.ReferrerPolicy().same_origin(),
        xcto=secure.XContentTypeOptions().nosniff(),
        xfo=secure.XFrameOptions().deny(),
    ).headers.items()
)
_HTTPS_HEADERS = [*_HEADERS, ("Strict-Transport-Security", "max-age=31536000")]


def with_headers(app: WSGIApplication) -> WSGIApplication:
    """Added here rather than to each Response, which would check them anew every time."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        ours = _HTTPS_HEADERS if environ["wsgi.url_scheme"] == "https" else _HEADERS

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            return start_response(status, headers + ours, *failure)

        return app(environ, start)

    return guarded


def check(request: Request) -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS") and _from_elsewhere(request):
        raise CrossSite("Changes must come from this site's own pages, or carry no Origin.")


def _from_elsewhere(request: Request) -> bool:
    """Browsers say so in one of two headers. Other programs send neither, and pass."""
    if site := request.environ.get("HTTP_SEC_FETCH_SITE"):
        return site not in ("same-origin", "none")
    origin: str | None = request.environ.get("HTTP_ORIGIN")
    return origin is not None and origin.lower() != f"{request.scheme}://{request.host}".lower()
