"""Static files: compressed, cached for good, and served ahead of Flask.

One version covers them all and sits in the path, so that files which name each other by relative
address are versioned too. No request here opens a session.
"""

import gzip
import mimetypes
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import brotli
from werkzeug.http import parse_accept_header

# No charset is sent: modules are always UTF-8, and a style sheet takes its page's encoding.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".webmanifest": "application/manifest+json",
}
#: These work only with the page of their own version. A tab from before an upgrade gets 404.
_CODE = ("dist/*.js", "dist/*.css", "locales/*.json")
#: These are served under any version, since link previews and home screens keep their addresses.
_LASTING = ("icons/*", "manifest.webmanifest")


class _File(NamedTuple):
    type: str
    plain: bytes
    packed: dict[str, bytes]  #: by encoding, the best first
    lasting: bool


@cache  # Brotli is slow, and tests make many applications.
def _pack(data: bytes) -> dict[str, bytes]:
    packed = {"br": brotli.compress(data), "gzip": gzip.compress(data, mtime=0)}
    return {encoding: body for encoding, body in packed.items() if len(body) < len(data)}


class Assets:
    def __init__(self, folder: Path, app: WSGIApplication) -> None:
        self._app = app
        self._files: dict[str, _File] = {}
        digest = blake2b(digest_size=5)
        for pattern in _CODE + _LASTING:
            for path in sorted(folder.glob(pattern)):
                name, data = path.relative_to(folder).as_posix(), path.read_bytes()
                kind = _TYPES.get(path.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
                self._files[name] = _File(kind, data, _pack(data), pattern in _LASTING)
                digest.update(name.encode() + data)
        self.version = digest.hexdigest()

    def address(self, name: str) -> str:
        """Relative to the application's root."""
        if name not in self._files:
            raise KeyError(f"there is no static file {name}")
        return f"static/{self.version}/{name}"

    def serves(self, environ: WSGIEnvironment) -> bool:
        """Whether this request is answered from memory, with no call to Flask."""
        path: str = environ.get("PATH_INFO", "")
        if not path.startswith("/static/") or environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return False
        version, _, name = path.removeprefix("/static/").partition("/")
        return name in self._files and (version == self.version or self._files[name].lasting)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, method = environ.get("PATH_INFO", ""), environ["REQUEST_METHOD"]
        if not self.serves(environ):
            if path.startswith("/static/"):
                environ.pop("HTTP_COOKIE", None)
            return self._app(environ, start_response)
        version, _, name = path.removeprefix("/static/").partition("/")
        file = self._files[name]
        keep = "max-age=31536000, immutable" if version == self.version else "no-store"
        headers = [
            ("Content-Type", file.type),
            ("Cache-Control", keep),
            ("Vary", "Accept-Encoding"),
            ("X-Content-Type-Options", "nosniff"),
        ]
        body = file.plain
        accepted = parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING"))
        if encoding := next((one for one in file.packed if accepted[one]), None):
            body = file.packed[encoding]
            headers.append(("Content-Encoding", encoding))
        start_response("200 OK", [*headers, ("Content-Length", str(len(body)))])
        return [body if method == "GET" else b""]
