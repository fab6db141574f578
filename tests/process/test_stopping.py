"""Signals to the server and its workers."""

import os
import signal
import socket
import sys
from contextlib import suppress

import psutil
import pytest

from game.serving.address import directions
from harness.client import Client
from harness.server import Server, has_ended, listening, wait_until

#: This server never gives up on a worker, so one that hangs fails the test instead of being killed.
PATIENT = [
    sys.executable,
    "-c",
    "import game.cli as cli, game.serving.server as server; "
    "server._FINISH_SECONDS = 3600; cli.main(['serve'])",
]

BARE = [sys.executable, "-m", "tests.process.bare_server"]
#: A job that a script starts in the background begins with SIGINT ignored.
IN_BACKGROUND = ["sh", "-c", 'trap "" INT; exec "$@"', "sh"]

#: A terminal signals the whole group. Docker signals only the first process.
ways_to_stop = pytest.mark.parametrize(
    "stop",
    [
        pytest.param(lambda pid: os.killpg(pid, signal.SIGINT), id="Ctrl-C"),
        pytest.param(lambda pid: os.killpg(pid, signal.SIGHUP), id="terminal closed"),
        pytest.param(lambda pid: os.kill(pid, signal.SIGTERM), id="SIGTERM"),
    ],
)


@pytest.fixture(autouse=True)
def hangups_are_heeded():
    """If the tests themselves run under nohup, their servers would inherit that."""
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, inherited)


def workers(server):
    found = []
    for process in server.family():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in process.cmdline():
                found.append(process)
    return found


def test_server_prints_its_address_and_stops_cleanly(tmp_path):
    with Server(tmp_path, PATIENT, GAME_WORKERS="1") as server, Client(server.port) as idle:
        assert idle.post("/new").status == 200
        wait_until(lambda: server.url in server.log)
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert server.log == directions("127.0.0.1", server.port) + "\n"
        assert not (tmp_path / "twenty48.sqlite3-wal").exists()


@ways_to_stop
@pytest.mark.slow
def test_server_stops_cleanly_while_its_workers_start(tmp_path, stop):
    server = Server(tmp_path, PATIENT, GAME_WORKERS="2")
    server.launch()
    try:
        wait_until(lambda: len(workers(server)) == 2)
        stop(server.process.pid)
        assert server.process.wait(30) == 0
        assert server.log in ("", directions("127.0.0.1", server.port) + "\n")
    finally:
        server.kill()


@ways_to_stop
def test_request_in_progress_finishes_even_in_a_server_that_a_script_started(tmp_path, stop):
    with (
        Server(tmp_path, [*IN_BACKGROUND, *BARE], GAME_WORKERS="1") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow,
    ):
        slow.sendall(
            b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b" 100 " in slow.recv(4096)  # the server is waiting for the body
        family = server.family()
        stop(server.process.pid)
        wait_until(lambda: not listening(server.port))
        slow.sendall(b"{}")
        assert slow.recv(4096).startswith(b"HTTP/1.1 200")
        assert server.process.wait(30) == 0
        wait_until(lambda: all(map(has_ended, family)))
        assert server.log in ("", directions("127.0.0.1", server.port) + "\n")


def test_server_under_nohup_outlives_its_terminal_and_no_worker_outlives_the_server(tmp_path):
    with Server(tmp_path, ["nohup", *BARE], GAME_WORKERS="1") as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        (worker,) = workers(server)
        worker.kill()  # only a server that is not stopping replaces it
        wait_until(lambda: not worker.is_running())
        server.wait()
        with Client(server.port) as player:
            assert player.post("/").status == 200
        family = server.family()
        server.process.kill()
        wait_until(lambda: all(map(has_ended, family)))


def test_worker_is_replaced_but_a_crash_loop_ends_the_server_with_an_error(tmp_path):
    with Server(tmp_path, BARE, GAME_WORKERS="1") as server:
        (first,) = workers(server)
        first.kill()
        wait_until(lambda: set(workers(server)) - {first})
        workers(server)[0].kill()
        assert server.process.wait(30) == 1
