"""Calling a WSGI application from the event loop, in threads that take requests in turn.

One more thread syncs the database, and then releases all the answers that were waiting for that.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import FileWrapper

from game.serving.durability import NOT_ON_DISK, SERVER_SYNCS, Sync, synced
from game.serving.refusals import refusal
from game.serving.stand_aside import STAND_ASIDE

log = logging.getLogger(__name__)

#: A request that has waited this long for its turn is refused.
QUEUE_SECONDS = 5.0
#: While requests are queueing anyway, a sync waits this long, so that it serves more of them.
_GATHER_SECONDS = 0.002

BUSY = refusal(
    503, "unavailable", "The server is too busy just now. Try again shortly.", ("Retry-After", "1")
)
_FAULT = refusal(500, "internal", "The server has a fault. Its log says more.")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    file: BinaryIO | None = None  #: that is to be sent instead, and then closed


class _Job(NamedTuple):
    environ: WSGIEnvironment
    answer: asyncio.Future[Answer]
    #: Taken by a thread, or by the timeout, whichever comes first.
    claim: threading.Lock


class Threads:
    """A plain queue costs a move much less than a ThreadPoolExecutor does."""

    def __init__(self, app: WSGIApplication, count: int, sync: Sync) -> None:
        self._app = app
        self._sync = sync
        self._answered: SimpleQueue[tuple[_Job, Answer]] = SimpleQueue()
        threading.Thread(target=self._commit_groups, daemon=True).start()
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        for _ in range(count):
            self._start_thread()

    async def call(self, environ: WSGIEnvironment) -> Answer:
        loop = asyncio.get_running_loop()
        environ[SERVER_SYNCS] = True
        job = _Job(environ, loop.create_future(), threading.Lock())
        timeout = loop.call_later(QUEUE_SECONDS, _refuse_if_waiting, job)
        self._jobs.put(job)
        answer = await job.answer
        timeout.cancel()
        return answer

    def _start_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        replaced = False

        def start_substitute() -> None:
            nonlocal replaced
            self._start_thread()
            replaced = True

        while not replaced:
            self._run(self._jobs.get(), start_substitute)

    def _run(self, job: _Job, start_substitute: Callable[[], None]) -> None:
        if job.claim.acquire(blocking=False):
            job.environ[STAND_ASIDE] = start_substitute
            self._answered.put((job, call(self._app, job.environ)))

    def _commit_groups(self) -> None:
        while True:
            self._commit_group()

    def _commit_group(self) -> None:
        group = [self._answered.get()]
        if not self._jobs.empty():
            time.sleep(_GATHER_SECONDS)
        group += [self._answered.get() for _ in range(self._answered.qsize())]
        if not synced(self._sync):
            group = [(job, _withheld(answer, job.environ)) for job, answer in group]
        first, _ = group[0]
        first.answer.get_loop().call_soon_threadsafe(_deliver, group)


def _withheld(answer: Answer, environ: WSGIEnvironment) -> Answer:
    if answer.file:
        answer.file.close()
    return call(NOT_ON_DISK, environ)


def _refuse_if_waiting(job: _Job) -> None:
    if job.claim.acquire(blocking=False):
        _deliver([(job, call(BUSY, job.environ))])
        job.environ.clear()  # the job stays in the queue, and its body need not


def _deliver(group: list[tuple[_Job, Answer]]) -> None:
    for job, answer in group:
        if not job.answer.cancelled():
            job.answer.set_result(answer)


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Answer:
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
        if isinstance(output, FileWrapper):
            return Answer(status, headers, b"", cast(BinaryIO, output.file))
        try:
            parts.extend(output)
        finally:
            if hasattr(output, "close"):
                output.close()
    except Exception:
        log.exception("a request failed outside Flask's error handlers")
        return call(_FAULT, environ)
    return Answer(status, headers, b"".join(parts))
