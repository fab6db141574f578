"""The security headers that every answer from Flask, and every refusal, carries."""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import secure

#: A key of the environ, true if the scheme is https though no trusted proxy has said so.
UNDECLARED_TLS = "twenty48.undeclared_tls"


def content_security_policy(styles: Sequence[str] = (), scripts: Sequence[str] = ()) -> str:
    """Only our own files, and the inline styles and scripts that have these hashes."""
    policy = (
        secure.ContentSecurityPolicy()
        .default_src("'self'")
        .object_src("'none'")
        .base_uri("'none'")
        .form_action("'self'")
        .frame_ancestors("'none'")
    )
    if styles:
        policy.style_src("'self'", *styles)
    if scripts:
        policy.script_src("'self'", *scripts)
    return policy.header_value


_HEADERS = list(
    secure.Secure(
        cache=secure.CacheControl().no_store(),
        corp=secure.CrossOriginResourcePolicy().same_origin(),
        permissions=secure.PermissionsPolicy().camera().geolocation().microphone(),
        referrer=secure.ReferrerPolicy().same_origin(),
        xcto=secure.XContentTypeOptions().nosniff(),
        xfo=secure.XFrameOptions().deny(),
    ).headers.items()
)
_HEADERS.append(("Content-Security-Policy", content_security_policy()))
#: Browsers log this one as an error over plain HTTP.
_HTTPS_HEADERS = [*_HEADERS, ("Cross-Origin-Opener-Policy", "same-origin")]
_OWN_HOST_HEADERS = [*_HTTPS_HEADERS, ("Strict-Transport-Security", "max-age=31536000")]


def _headers_for(environ: WSGIEnvironment) -> list[tuple[str, str]]:
    """HSTS binds every path and port of a host, so we send it only where the host is ours."""
    if environ["wsgi.url_scheme"] != "https":
        return _HEADERS
    has_port = re.search(r":(?!443$)\d+$", environ.get("HTTP_HOST", ""))
    has_prefix = environ.get("SCRIPT_NAME", "").strip("/")
    is_guest = has_port or has_prefix or environ.get(UNDECLARED_TLS)
    return _HTTPS_HEADERS if is_guest else _OWN_HOST_HEADERS


def with_security_headers(app: WSGIApplication) -> WSGIApplication:
    """Added here rather than to each Response, which would check them anew every time."""

    def secured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        ours = _headers_for(environ)

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            own = dict(headers)  # a page brings its own policy, and a picture its own caching
            missing = [header for header in ours if header[0] not in own]
            return start_response(status, headers + missing, *failure)

        return app(environ, start)

    return secured
