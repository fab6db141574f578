"""Signals to the server and its workers."""

import os
import signal
import socket
import sys
from contextlib import suppress
from subprocess import PIPE, Popen

import psutil
import pytest

from game.serving.address import directions
from harness.client import Client
from harness.server import ROOT, SERVE, Server, listening, wait_until

#: This server never gives up on a worker, so one that hangs fails the test instead of being killed.
PATIENT = [
    sys.executable,
    "-c",
    "import game.cli as cli, game.serving.server as server; "
    "server._FINISH_SECONDS = 3600; cli.main(['serve'])",
]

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


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@ways_to_stop
@pytest.mark.parametrize("count", ["1", "3"])
@pytest.mark.slow
def test_server_prints_its_address_and_stops_cleanly(tmp_path, stop, count):
    with Server(tmp_path, PATIENT, GAME_WORKERS=count) as server, Client(server.port) as idle:
        assert idle.post("/new").status == 200
        wait_until(lambda: server.url in server.log)
        stop(server.process.pid)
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
def test_request_in_progress_finishes(tmp_path, stop):
    with (
        Server(tmp_path, GAME_WORKERS="1") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow,
    ):
        slow.sendall(
            b"POST /new HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b" 100 " in slow.recv(4096)  # the server is waiting for the body
        stop(server.process.pid)
        wait_until(lambda: not listening(server.port))
        slow.sendall(b"{}")
        assert slow.recv(4096).startswith(b"HTTP/1.1 200")
        assert server.process.wait(30) == 0


def test_ctrl_c_stops_a_server_that_a_script_started_in_the_background(tmp_path):
    """Such a job begins with SIGINT ignored."""
    in_background = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *SERVE]
    with Server(tmp_path, in_background, GAME_WORKERS="1") as server:
        family = server.family()
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) == 0
        wait_until(lambda: all(map(ended, family)))


def test_harness_ends_a_child_whose_parent_has_gone(tmp_path):
    server = Server(tmp_path, ["sh", "-c", "sleep 60 & echo $!"])
    server.launch()
    server.process.wait()
    orphan = psutil.Process(int(server.log))
    server.kill()
    wait_until(lambda: ended(orphan))


def test_harness_leaves_no_server_behind_when_the_tests_are_killed(tmp_path):
    run = (
        f"from harness.server import *; server = Server(Path({str(tmp_path)!r}), ['sleep', '60']);"
        "server.launch(); print(server.process.pid, flush=True); input()"
    )
    with Popen([sys.executable, "-c", run], cwd=ROOT, stdin=PIPE, stdout=PIPE) as tests:
        server = psutil.Process(int(tests.stdout.readline()))
        tests.kill()
    wait_until(lambda: ended(server))


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    with Server(tmp_path, GAME_WORKERS="2") as server:
        family = server.family()
        server.process.kill()
        wait_until(lambda: all(map(ended, family)))


def test_server_under_nohup_outlives_its_terminal(tmp_path):
    with Server(tmp_path, ["nohup", *SERVE], GAME_WORKERS="1") as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        (worker,) = workers(server)
        worker.kill()  # only a server that is not stopping replaces it
        wait_until(lambda: not worker.is_running())
        server.wait()
        with Client(server.port) as player:
            assert player.post("/new").status == 200


@pytest.mark.slow
def test_worker_is_replaced_but_a_crash_loop_ends_the_server_with_an_error(tmp_path):
    with Server(tmp_path, GAME_WORKERS="1") as server:
        (first,) = workers(server)
        first.kill()
        wait_until(lambda: set(workers(server)) - {first})
        workers(server)[0].kill()
        assert server.process.wait(30) == 1
