"""No answer leaves before what it reports is on disk.

That goes for every answer, since one that changed nothing may show another request's change.
Our own server syncs once for all the answers that are waiting (group commit, in threads.py).
Under any other, each request syncs for itself.
"""

import logging
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response

from game.serving.refusals import refusal

log = logging.getLogger(__name__)

#: Returns once all that has been committed is on disk, or raises.
Sync = Callable[[], None]

#: The key in `environ` by which a server says that it holds the answer back until it has synced.
SERVER_SYNCS = "twenty48.server_syncs"

NOT_ON_DISK = refusal(
    503,
    "unavailable",
    "The server cannot write to its disk just now. Try again shortly.",
    ("Retry-After", "1"),
)


def synced(sync: Sync) -> bool:
    try:
        sync()
    except Exception as error:
        log.error("answers are held back: %s", error)
        return False
    return True


def with_sync(app: WSGIApplication, sync: Sync) -> WSGIApplication:
    def durable(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if SERVER_SYNCS in environ:
            return app(environ, start_response)
        answer = Response.from_app(app, environ)
        if synced(sync):
            return answer(environ, start_response)
        answer.close()
        return NOT_ON_DISK(environ, start_response)

    return durable
