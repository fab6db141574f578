"""The production server: Granian, with a few worker processes."""

import atexit
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker

from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from game.serving.address import directions, own_host
from game.serving.asgi import AsgiAdapter

#: How long a connection may be idle, or take over the head of a request.
HEAD_SECONDS = 30.0
# Under the ten seconds that Docker waits after SIGTERM.
_FINISH_SECONDS = 8
# Limits on open files to try, in order. The second is the most that macOS grants.
_OPEN_FILES = (65_536, 10_240)
# Open files that connections must leave for the database and the worker itself.
_SPARE_FILES = 128

_LOGGING = {
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "loggers": {"_granian": {}},
    "root": {"handlers": ["stderr"], "level": logging.WARNING},
}


def run(make_app: Callable[[], Flask], address: str, port: int, workers: int) -> None:
    """Serve any Flask application. Each worker calls `make_app`, which must pickle."""
    # Fresh processes are smaller than copies of this one, and behave alike on every system.
    multiprocessing.set_start_method("spawn", force=True)
    # glibc would reserve 64 MB for each of a worker's threads, though they run one at a time.
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")
    server = Granian(
        "twenty48",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,  # while it waits to tell HTTP/1 from HTTP/2, Granian has no timeout
        http1_settings=HTTP1Settings(header_read_timeout=int(HEAD_SECONDS * 1000)),
        websockets=False,
        workers=workers,
        backpressure=_raise_open_files_limit() - _SPARE_FILES,  # it counts idle connections too
        respawn_failed_workers=True,
        workers_kill_timeout=_FINISH_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=_LOGGING,
    )
    if sys.platform != "win32":
        server.on_startup(partial(_stop_with_the_terminal, signal.getsignal(signal.SIGHUP)))
    server.on_startup(threading.Thread(target=_announce, args=(address, port), daemon=True).start)
    server.serve(target_loader=partial(_start_worker, make_app), wrap_loader=False)


def _raise_open_files_limit() -> int:
    """Every connection is an open file, and the usual limit is 1,024. Returns the new limit."""
    if sys.platform == "win32":
        return _OPEN_FILES[-1]
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, soft), hard))
            return max(limit, soft)
    return soft


def _stop_with_the_terminal(on_hangup: object) -> None:
    """Treat Ctrl-C, and the closing of the terminal, as this process treats SIGTERM.

    Granian would reload on SIGHUP, and a worker that is still starting would print a traceback on
    SIGINT. So block both, which workers inherit, and let one thread here wait for them.
    """
    blocked = {signal.SIGINT, signal.SIGHUP}
    awaited = {signal.SIGINT} if on_hangup is signal.SIG_IGN else blocked  # as nohup asks
    stop = signal.getsignal(signal.SIGTERM)  # Granian's handler, by now
    assert callable(stop)

    def wait() -> None:
        stop(signal.sigwait(awaited), None)

    resource_tracker.ensure_running()  # started later, by the first worker, it would unblock SIGINT
    signal.pthread_sigmask(signal.SIG_BLOCK, blocked)
    threading.Thread(target=wait, daemon=True).start()


def _announce(address: str, port: int) -> None:
    """Print the address once it answers."""
    while True:
        with suppress(OSError), socket.create_connection((own_host(address), port), timeout=1):
            break
        time.sleep(0.02)
    print(directions(address, port), flush=True)


def _start_worker(make_app: Callable[[], Flask]) -> AsgiAdapter:
    threading.Thread(target=_follow_parent, daemon=True).start()
    adapter = AsgiAdapter(make_app())
    # Granian's own threads can abort the process if Python is torn down around them.
    atexit.register(os._exit, 0)
    return adapter


def _follow_parent() -> None:
    """A worker that outlived a killed parent would hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_FINISH_SECONDS)
        os._exit(1)
