"""The ASGI adapter: wait for the whole request, and only then give it a thread.

Granian can call Flask itself, but a slow body then holds a thread, and any header with a
non-ASCII byte arrives empty. So it calls this, over ASGI.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Flask

from game.serving import request_body, threads
from game.serving.assets import Assets
from game.serving.middleware import rooted
from game.serving.refusals import refusal
from game.serving.threads import Answer, Threads

# Two are a little faster, but two slow requests would then stall their whole worker.
THREADS = 4
BODY_SECONDS = 20.0
#: How many large files a worker holds in memory at once. Others wait their turn, unread.
MOST_FILES = 2
#: Longer than a body may take, so that a file outwaits a slow one.
FILE_QUEUE_SECONDS = 30.0

_BLOCK_BYTES = 64 * 1024

_TOO_SLOW = refusal(408, "bad_request", "The body took too long to arrive. Send it again.")

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class AsgiAdapter:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._assets: Assets = app.extensions["assets"]
        self._threads = Threads(app, THREADS, app.extensions["sync"])
        self._files = asyncio.Semaphore(MOST_FILES)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        answer = self._answer_in_turn if request_body.is_large_file(environ) else self._answer
        status, headers, body, file = await answer(environ, receive)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        if file:
            with file:  # `send` waits for a slow reader, so only a few blocks are in memory
                while block := file.read(_BLOCK_BYTES):
                    await send({"type": "http.response.body", "body": block, "more_body": True})
        await send({"type": "http.response.body", "body": body})

    async def _answer_in_turn(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        try:
            await asyncio.wait_for(self._files.acquire(), FILE_QUEUE_SECONDS)
        except TimeoutError:
            return _refuse(threads.BUSY, environ)
        try:
            return await self._answer(environ, receive)
        finally:
            self._files.release()

    async def _answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        if error := await _receive_body(environ, receive):
            return _refuse(error, environ)
        if self._assets.serves(environ):
            return threads.call(self._app, environ)  # from memory, even while every thread is stuck
        return await self._threads.call(environ)


def _refuse(error: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    """The rest of the body is unread, so the connection cannot be used again."""
    answer = threads.call(error, environ)
    answer.headers.append((b"connection", b"close"))
    return answer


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
        "PATH_INFO": rooted(unquote_to_bytes(scope["raw_path"]).decode("latin-1")),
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
    wanted, parts, size = request_body.bytes_to_read(environ), [], 0
    if more := wanted > 0:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while more and size <= wanted:
                    message = await receive()
                    if message["type"] != "http.request":
                        return request_body.CUT_OFF
                    parts.append(message.get("body", b""))
                    size += len(parts[-1])
                    more = message.get("more_body", False)
        except TimeoutError:
            return _TOO_SLOW
    return request_body.keep_body(environ, b"".join(parts))
