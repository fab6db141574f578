"""Static files: compressed, cached for good, and served ahead of Flask.

One version covers them all and sits in the path, so that files which name each other by relative
address are versioned too. Only the service worker has an address of its own, at the root, since
that sets its scope. No request here opens a session.
"""

import gzip
import json
import mimetypes
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b, sha256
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
#: These, and the catalogues, work only with the page of their version. An older tab gets 404.
_CODE = ("dist/*.js", "dist/*.css")
#: These are served under any version, since link previews and home screens keep their addresses.
_LASTING = ("icons/*", "manifest.webmanifest")
#: Each file's name and Subresource Integrity digest, for the service worker to cache them by.
FILE_LIST = "files.json"
#: Brotli qualities. At the best, each catalogue would add a tenth of a second to every start.
_BEST, _QUICK = 11, 9
_WORKER_PATH, _WORKER = "/service-worker.js", "dist/worker/service_worker.js"


class _File(NamedTuple):
    type: str
    plain: bytes
    packed: dict[str, bytes]  #: by encoding, the best first


@cache  # Brotli is slow, and tests make many applications.
def _pack(data: bytes, quality: int) -> dict[str, bytes]:
    packed = {"br": brotli.compress(data, quality=quality), "gzip": gzip.compress(data, mtime=0)}
    return {encoding: body for encoding, body in packed.items() if len(body) < len(data)}


def _file(name: str, data: bytes) -> _File:
    kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
    return _File(kind, data, _pack(data, _QUICK if kind == "application/json" else _BEST))


def _read(folder: Path, patterns: Iterable[str]) -> dict[str, bytes]:
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _integrity(data: bytes) -> str:
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"


class Assets:
    def __init__(self, folder: Path, catalogues: dict[str, bytes], app: WSGIApplication) -> None:
        self._app = app
        self._lasting = _read(folder, _LASTING)
        contents = _read(folder, _CODE) | catalogues | self._lasting
        listing = json.dumps({name: _integrity(data) for name, data in contents.items()}).encode()
        self.version = blake2b(listing, digest_size=5).hexdigest()
        contents[FILE_LIST] = listing
        self._files = {name: _file(name, data) for name, data in contents.items()}
        self._worker = _file(_WORKER, (folder / _WORKER).read_bytes())

    def address(self, name: str) -> str:
        """Relative to the application's root."""
        if name not in self._files:
            raise KeyError(f"there is no static file {name}")
        return f"static/{self.version}/{name}"

    def _find(self, environ: WSGIEnvironment) -> tuple[_File, str] | None:
        """The file that is asked for, and its Cache-Control."""
        path: str = environ.get("PATH_INFO", "")
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return None
        if path == _WORKER_PATH:
            return self._worker, "no-cache"
        if not path.startswith("/static/"):
            return None
        version, _, name = path.removeprefix("/static/").partition("/")
        if version == self.version and name in self._files:
            return self._files[name], "max-age=31536000, immutable"
        return (self._files[name], "no-store") if name in self._lasting else None

    def serves(self, environ: WSGIEnvironment) -> bool:
        """Whether this request is answered from memory, with no call to Flask."""
        return self._find(environ) is not None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        found = self._find(environ)
        if not found:
            if environ.get("PATH_INFO", "").startswith("/static/"):
                environ.pop("HTTP_COOKIE", None)
            return self._app(environ, start_response)
        file, keep = found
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
        return [body if environ["REQUEST_METHOD"] == "GET" else b""]
