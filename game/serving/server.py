"""The production server: Granian, with a few worker processes."""

import atexit
import errno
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
from typing import Any

from flask import Flask
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.mp import MPServer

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


class CannotListen(Exception):
    """The message is one line that names the setting to change."""


class _Server(MPServer):
    def _respawn_workers(self, *arguments: Any, **options: Any) -> None:
        """Granian exits if a worker dies soon after it was replaced, so forget that it was."""
        super()._respawn_workers(*arguments, **options)
        self.respawned_wrks.clear()


def run(make_app: Callable[[], Flask], address: str, port: int, workers: int) -> None:
    """Serve any Flask application. Each worker calls `make_app`, which must pickle."""
    # Fresh processes are smaller than copies of this one, and behave alike on every system.
    multiprocessing.set_start_method("spawn", force=True)
    server = _Server(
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
    _keep_ctrl_c_from_workers(server.signal_handler_interrupt)
    threading.Thread(target=_announce, args=(address, port), daemon=True).start()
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


def _keep_ctrl_c_from_workers(stop: Callable[[], None]) -> None:
    """A terminal signals the workers too, and one that is still starting would print a traceback.

    So block the signal, which they inherit, and let one thread here wait for it.
    """
    if sys.platform == "win32":
        return

    def wait() -> None:
        while signal.sigwait({signal.SIGINT}):
            stop()

    resource_tracker.ensure_running()  # started later, by the first worker, it would unblock it
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    threading.Thread(target=wait, daemon=True).start()


def free_address(host: str, port: int) -> str:
    """Granian would quietly share a port with another of its kind, so try it first."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0])
        with socket.socket(family) as probe:  # it never listens, so nobody takes it for the server
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotListen(f"port {port} is in use; free it, or set PORT to another") from None
        raise CannotListen(f"cannot listen on GAME_HOST {host!r}, PORT {port}: {error}") from None
    return str(address[0])


def _announce(address: str, port: int) -> None:
    """Print the address once it answers."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.02)
    shown = f"[{host}]" if ":" in host else host
    print(f"twenty48 is at http://{shown}:{port}/ (Ctrl-C stops it)", flush=True)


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
