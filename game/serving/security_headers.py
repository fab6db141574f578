"""The security headers that every answer from Flask, and every refusal, carries."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import secure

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


def with_security_headers(app: WSGIApplication) -> WSGIApplication:
    """Added here rather than to each Response, which would check them anew every time."""

    def secured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        ours = _HTTPS_HEADERS if environ["wsgi.url_scheme"] == "https" else _HEADERS

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            return start_response(status, headers + ours, *failure)

        return app(environ, start)

    return secured
