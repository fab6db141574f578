"""Static files: minified, compressed and cached for good, and served ahead of Flask.

One version covers the whole folder and sits in the path, so that modules which import each
other by relative address are versioned too. No request here opens a session.
"""

import gzip
import mimetypes
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import brotli
from rjsmin import jsmin
from werkzeug.http import parse_accept_header

# No charset is sent: modules are always UTF-8, and a style sheet takes its page's encoding.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".webmanifest": "application/manifest+json",
}
_IMPORT = re.compile(r'^import\b[^;]*?"(\.[^"]+)";', re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "([\w./-]+\.css)";', re.MULTILINE)
_CSS_STRING = r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_CSS_COMMENT = re.compile(_CSS_STRING + r"|/\*.*?\*/", re.DOTALL)
_CSS_IDLE_SPACE = re.compile(_CSS_STRING + r"|(?<=[{};:,(])\s+|\s+(?=[{})])")


def _minify_css(source: str) -> str:
    """Drop comments, and spaces only where they can mean nothing.

    >>> _minify_css('a :is(b, i) { content: ", "; /* why */ }')
    'a :is(b,i){content:", ";}'
    """
    return _CSS_IDLE_SPACE.sub(r"\1", _CSS_COMMENT.sub(r"\1", source))


# Neither parses, and jsmin mistakes nested template literals. harness/served.py checks each file.
_MINIFIERS = {".js": jsmin, ".css": _minify_css}


class _File(NamedTuple):
    type: str
    plain: bytes
    packed: dict[str, bytes]  #: by encoding, the best first


def _read_source(path: Path) -> str:
    """A style sheet takes in those that it imports, to save requests."""
    text = path.read_text(encoding="utf-8")
    return _CSS_IMPORT.sub(lambda found: _read_source(path.parent / found[1]), text)


@cache  # Brotli is slow, and tests make many applications.
def _pack(data: bytes) -> dict[str, bytes]:
    packed = {"br": brotli.compress(data), "gzip": gzip.compress(data, mtime=0)}
    return {encoding: body for encoding, body in packed.items() if len(body) < len(data)}


class Assets:
    def __init__(self, folder: Path, app: WSGIApplication) -> None:
        self._app = app
        self._files: dict[str, _File] = {}
        self._imports: dict[str, list[str]] = {}
        digest = blake2b(digest_size=5)
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            name, data = path.relative_to(folder).as_posix(), path.read_bytes()
            if minify := _MINIFIERS.get(path.suffix):
                source = _read_source(path)
                self._imports[name] = [
                    posixpath.normpath(f"{name}/../{found}") for found in _IMPORT.findall(source)
                ]
                data = minify(source).encode()
            kind = _TYPES.get(path.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
            self._files[name] = _File(kind, data, _pack(data))
            digest.update(name.encode() + data)
        self.version = digest.hexdigest()

    def address(self, name: str) -> str:
        """Relative to the application's root."""
        if name not in self._files:
            raise KeyError(f"there is no static file {name}")
        return f"static/{self.version}/{name}"

    def imported_by(self, module: str) -> list[str]:
        """All that a module loads before it runs, so that a page can ask for it in one go."""
        found = [module]
        for name in found:
            found += [other for other in self._imports[name] if other not in found]
        return found[1:]

    def serves(self, environ: WSGIEnvironment) -> bool:
        """Whether this request is answered from memory, with no call to Flask."""
        path: str = environ.get("PATH_INFO", "")
        return (
            path.startswith("/static/")
            and environ["REQUEST_METHOD"] in ("GET", "HEAD")
            and path.removeprefix("/static/").partition("/")[2] in self._files
        )

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, method = environ.get("PATH_INFO", ""), environ["REQUEST_METHOD"]
        if not self.serves(environ):
            if path.startswith("/static/"):
                environ.pop("HTTP_COOKIE", None)
            return self._app(environ, start_response)
        version, _, name = path.removeprefix("/static/").partition("/")
        file = self._files[name]
        # A page from before an upgrade still gets the file, but must not keep it.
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
