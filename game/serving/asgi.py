"""The ASGI adapter: wait for the whole request, and only then give it a thread.

Granian can call Flask itself, but a slow body then holds a thread, and any header with a
non-ASCII byte arrives empty. So it calls this, over ASGI.
"""

import asyncio
import logging
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from queue import SimpleQueue
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Flask

from game.serving import request_body
from game.serving.assets import Assets
from game.serving.refusals import refusal

log = logging.getLogger(__name__)

# One thread is a little faster, but a slow request would then stall its whole worker.
THREADS = 4
BODY_SECONDS = 20.0
#: A request that has waited this long for a thread is refused, so that a backlog clears at once.
QUEUE_SECONDS = 5.0
#: How many files a worker holds in memory at once.
MOST_FILES = 16

_TOO_SLOW = refusal(408, "bad_request", "The body took too long to arrive. Send it again.")
_BUSY = refusal(
    503, "unavailable", "The server is too busy just now. Try again shortly.", ("Retry-After", "1")
)
_FAULT = refusal(500, "internal", "The server has a fault. Its log says more.")

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class _Job(NamedTuple):
    environ: WSGIEnvironment
    answer: asyncio.Future[_Answer]
    deadline: float


class AsgiAdapter:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._assets: Assets | None = app.extensions.get("assets")
        # A plain queue costs a move much less than a ThreadPoolExecutor does.
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._files = asyncio.Semaphore(MOST_FILES)
        for _ in range(THREADS):
            threading.Thread(target=self._work, daemon=True).start()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        if not request_body.is_upload(environ):
            status, headers, body = await self._answer(environ, receive)
        elif self._files.locked():
            status, headers, body = _refuse(_BUSY, environ)
        else:
            async with self._files:
                status, headers, body = await self._answer(environ, receive)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _answer(self, environ: WSGIEnvironment, receive: Receive) -> _Answer:
        if error := await _receive_body(environ, receive):
            return _refuse(error, environ)
        if self._assets and self._assets.serves(environ):
            return _call(self._app, environ)  # from memory, even while every thread is stuck
        pending: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(environ, pending, time.monotonic() + QUEUE_SECONDS))
        return await pending

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            answer = _call(self._app if time.monotonic() < job.deadline else _BUSY, job.environ)
            job.answer.get_loop().call_soon_threadsafe(_deliver, job.answer, answer)


def _refuse(error: WSGIApplication, environ: WSGIEnvironment) -> _Answer:
    """The rest of the body is unread, so the connection cannot be used again."""
    answer = _call(error, environ)
    answer.headers.append((b"connection", b"close"))
    return answer


def _deliver(pending: asyncio.Future[_Answer], answer: _Answer) -> None:
    if not pending.cancelled():
        pending.set_result(answer)


def _environ(scope: Message) -> WSGIEnvironment:
    """WSGI carries bytes as Latin-1 text."""
    environ: WSGIEnvironment = {}
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:
            continue  # or X_Forwarded_For could pass for the proxy's X-Forwarded-For
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            name = f"HTTP_{name}"
        if name in environ:
            value = environ[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
        environ[name] = value
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }


async def _receive_body(environ: WSGIEnvironment, receive: Receive) -> WSGIApplication | None:
    """Put the whole body in `environ`, or return the refusal."""
    wanted, body = request_body.bytes_to_read(environ), bytearray()
    if more := wanted > 0:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while more and len(body) <= wanted:
                    message = await receive()
                    if message["type"] != "http.request":
                        return request_body.CUT_OFF
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            return _TOO_SLOW
    return request_body.keep_body(environ, body)


def _call(app: WSGIApplication, environ: WSGIEnvironment) -> _Answer:
    """Run a WSGI application to its end."""
    status, headers = 0, []
    parts: list[bytes] = []

    def start_response(line: str, fields: list[tuple[str, str]], *_: Any) -> Any:
        nonlocal status, headers
        status = int(line[:3])
        headers = [(name.encode(), value.encode("latin-1")) for name, value in fields]
        return parts.append

    try:
        output = app(environ, start_response)
        try:
            parts.extend(output)
        finally:
            if hasattr(output, "close"):
                output.close()
    except Exception:
        log.exception("a request failed outside Flask's error handlers")
        return _call(_FAULT, environ)
    return _Answer(status, headers, b"".join(parts))
