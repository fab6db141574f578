import os
import signal
import subprocess
import sys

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
