import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from harness.client import Client
from harness.server import ROOT, SERVE, Server, environment, free_port, listening, wait_until


def complaint(folder, **settings):
    """The one line with which a start is refused."""
    env = environment(**{"GAME_DATA_DIR": str(folder), "PORT": str(free_port())} | settings)
    done = subprocess.run(SERVE, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_server_prints_its_address_and_stops_cleanly(tmp_path, stop):
    with Server(tmp_path, GAME_WORKERS="1") as server, Client(server.port) as idle:
        assert idle.post("/new").status == 200
        wait_until(lambda: server.url in server.log)
        os.killpg(server.process.pid, stop)  # a terminal signals the whole group
        assert server.process.wait(7) == 0
        assert len(server.log.splitlines()) == 1


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    with Server(tmp_path) as server:
        server.process.kill()
        wait_until(lambda: not listening(server.port))


def test_busy_port_is_explained(server, tmp_path):
    assert f"port {server.port} is in use" in complaint(tmp_path, PORT=str(server.port))


def test_unwritable_data_folder_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "GAME_DATA_DIR" in complaint(tmp_path / "file" / "data")


def test_file_that_is_no_database_is_explained(tmp_path):
    (tmp_path / "twenty48.sqlite3").write_text("something else entirely" * 50)
    assert "not a database" in complaint(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        ["flask", "run", "--port", "{port}"],
        ["gunicorn", "app:app", "--bind", "127.0.0.1:{port}", "--workers", "2"],
    ],
    ids=lambda command: command[0],
)
def test_other_servers_serve_the_game(tmp_path, command):
    with (
        Server(tmp_path, [sys.executable, "-m", *command]) as server,
        Client(server.port) as player,
    ):
        assert player.get("/").status == 200
        player.post("/new")
        assert player.post("/moves", dirs=["left", "right"]).json["moved"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("PORT", "70000"),
        ("GAME_PROXIES", "-1"),
        ("GAME_RATE_LIMIT", "maybe"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/game"),
        ("DATABASE_URL", "hunter2"),
    ],
)
def test_bad_setting_stops_the_start_with_its_name(tmp_path, name, value):
    line = complaint(tmp_path, **{name: value})
    assert name in line and "hunter2" not in line


def test_database_that_refuses_is_named_without_its_password(tmp_path, postgres):
    line = complaint(tmp_path, DATABASE_URL=f"postgres://game:hunter2@127.0.0.1:{postgres.port}/no")
    assert '"no" does not exist' in line and "hunter2" not in line


def test_missing_driver_gets_a_one_line_fix(tmp_path, postgres):
    (tmp_path / "psycopg.py").write_text("raise ImportError")
    line = complaint(tmp_path, DATABASE_URL=postgres.new_database(), PYTHONPATH=str(tmp_path))
    assert 'pip install "psycopg[binary]"' in line


def test_sigterm_lets_a_request_finish(tmp_path):
    with (
        Server(tmp_path, GAME_WORKERS="1") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=10) as slow,
    ):
        slow.sendall(
            b"POST /new HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b" 100 " in slow.recv(4096)  # the view is waiting for the body
        server.process.terminate()
        wait_until(lambda: not listening(server.port))
        slow.sendall(b"{}")
        assert slow.recv(4096).startswith(b"HTTP/1.1 200")
        assert server.process.wait(10) == 0


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n11000\r\n" + b" " * 0x11000 + b"\r\n0\r\n\r\n",
    ],
    ids=["announced but never sent", "chunked"],
)
def test_large_body_gets_a_quick_413(server, rest):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as sender:
        sender.sendall(b"POST /new HTTP/1.1\r\nHost: x\r\n" + rest)
        assert sender.recv(4096).startswith(b"HTTP/1.1 413")


def test_failure_is_logged_to_stderr_without_cookie_or_seed(tmp_path):
    without_stdout = ["sh", "-c", f'exec "{sys.executable}" app.py >/dev/null']
    with Server(tmp_path, without_stdout) as server, Client(server.port) as player:
        player.post("/new", seed="a-secret-seed")
        with closing(sqlite3.connect(tmp_path / "twenty48.sqlite3")) as other:
            other.execute(
                "CREATE TRIGGER fault BEFORE UPDATE ON players BEGIN SELECT raise(FAIL, 'no'); END"
            )
        assert player.post("/moves", dirs=["left", "right"]).status == 503
        assert "the database is unavailable: no" in server.log
        assert "a-secret-seed" not in server.log
        assert player.cookie.partition("=")[2] not in server.log
