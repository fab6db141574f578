"""Buffering a request's body, so that no route ever acts on half a request.

A body is read once: by asgi.py under our server, and by `read_body` under any other. Both ask
`bytes_to_read` first and end with `keep_body`, which holds the limits.
"""

from io import BytesIO
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import get_content_length

from game.serving.refusals import refusal

LARGEST_BODY = 64 * 1024
LARGEST_FILE = 4 * 1024 * 1024

CUT_OFF = refusal(400, "bad_request", "The body did not arrive whole. Send it again.")
_BODY_TOO_LARGE = refusal(413, "too_large", "The body must be at most 64 KB.")
_FILE_TOO_LARGE = refusal(413, "too_large", "The file must be at most 4 MB.")

#: The key under which `environ` has the whole body.
BODY = "twenty48.body"


def is_upload(environ: WSGIEnvironment) -> bool:
    return environ.get("PATH_INFO") == "/import"


def is_large_file(environ: WSGIEnvironment) -> bool:
    """Whether it may take more memory than any other request can."""
    return is_upload(environ) and bytes_to_read(environ) > LARGEST_BODY


def _limit(environ: WSGIEnvironment) -> int:
    return LARGEST_FILE if is_upload(environ) else LARGEST_BODY


def bytes_to_read(environ: WSGIEnvironment) -> int:
    """Just enough to tell whether the body is whole and within its limit."""
    if "HTTP_TRANSFER_ENCODING" in environ:
        return _limit(environ) + 1
    announced = get_content_length(environ) or 0
    return announced if announced <= _limit(environ) else 0


def keep_body(environ: WSGIEnvironment, body: bytes) -> WSGIApplication | None:
    """Put what was read in `environ` for the app, or return its refusal."""
    announced = get_content_length(environ) or 0
    if max(announced, len(body)) > _limit(environ):
        return _FILE_TOO_LARGE if is_upload(environ) else _BODY_TOO_LARGE
    if len(body) < announced:
        return CUT_OFF
    if environ.pop("HTTP_TRANSFER_ENCODING", None):
        environ["CONTENT_LENGTH"] = str(len(body))
    environ["wsgi.input"], environ[BODY] = BytesIO(body), body
    return None


def read_body(environ: WSGIEnvironment) -> WSGIApplication | None:
    """Buffer the body from a WSGI server's stream, or return its refusal."""
    if BODY in environ:
        return None
    wanted, body = bytes_to_read(environ), bytearray()
    try:
        while len(body) < wanted and (more := environ["wsgi.input"].read(wanted - len(body))):
            body += more
    except (OSError, ValueError, ClientDisconnected):
        return CUT_OFF
    return keep_body(environ, bytes(body))
