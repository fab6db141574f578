"""The production server: Granian, with a few worker processes."""

import errno
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from game.web.factory import create_app
from game.web.settings import BadSetting, Settings

# One thread is a little faster, but a slow request would then stall its whole worker.
_THREADS = 4
# Under the ten seconds that Docker waits after SIGTERM.
_FINISH_SECONDS = 8

_LOGGING = {
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "loggers": {"_granian": {}},
    "root": {"handlers": ["stderr"], "level": logging.WARNING},
}


def serve(settings: Settings) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    address = _free_address(settings)
    settings.open_database()  # so that it is upgraded, or refused, once and not by each worker
    # Fresh processes are smaller than copies of this one, and behave alike on every system.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "twenty48",
        address=address,
        port=settings.port,
        interface=Interfaces.WSGI,
        workers=settings.workers,
        blocking_threads=_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=_FINISH_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=_LOGGING,
    )
    threading.Thread(target=_announce, args=(address, settings.port), daemon=True).start()
    server.serve(target_loader=partial(_start_worker, settings), wrap_loader=False)


def _free_address(settings: Settings) -> str:
    """Granian would quietly share a port with another of its kind, so try it first."""
    host, port = settings.host, settings.port
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0])
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadSetting(f"port {port} is in use; free it, or set PORT to another") from None
        raise BadSetting(f"cannot listen on GAME_HOST {host!r}, PORT {port}: {error}") from None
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


def _start_worker(settings: Settings) -> Flask:
    threading.Thread(target=_follow_parent, daemon=True).start()
    return create_app(settings, upgrade=False)  # it must start even while the database is away


def _follow_parent() -> None:
    """A worker that outlived a killed parent would hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
