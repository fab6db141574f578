import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from game.cli import main
from harness.client import Client
from harness.server import ROOT, SERVE, Server, environment, free_port


def complaint(folder, **settings):
    """The one line with which a start is refused."""
    env = environment(**{"GAME_DATA_DIR": str(folder), "PORT": str(free_port())} | settings)
    done = subprocess.run(SERVE, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def test_busy_port_is_explained(server, tmp_path):
    assert f"port {server.port} is in use" in complaint(tmp_path, PORT=str(server.port))


def test_unwritable_data_folder_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "GAME_DATA_DIR" in complaint(tmp_path / "file" / "data")


def test_file_that_is_no_database_is_explained(tmp_path):
    (tmp_path / "twenty48.sqlite3").write_text("something else entirely" * 50)
    assert "not a database" in complaint(tmp_path)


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
def test_bad_setting_stops_the_start_with_its_name(tmp_path, monkeypatch, name, value):
    settings = {"GAME_DATA_DIR": str(tmp_path), "PORT": str(free_port()), name: value}
    monkeypatch.setattr(os, "environ", environment(**settings))
    monkeypatch.setattr("game.serving.server.run", lambda *_: pytest.fail("it started"))
    with pytest.raises(SystemExit) as ended:
        main(["serve"])
    (line,) = ended.value.code.splitlines()
    assert name in line and "hunter2" not in line


def test_database_that_refuses_is_named_without_its_password(tmp_path, postgres):
    line = complaint(tmp_path, DATABASE_URL=f"postgres://game:hunter2@127.0.0.1:{postgres.port}/no")
    assert '"no" does not exist' in line and "hunter2" not in line


def test_missing_driver_gets_a_one_line_fix(tmp_path, postgres):
    (tmp_path / "psycopg.py").write_text("raise ImportError")
    line = complaint(tmp_path, DATABASE_URL=postgres.new_database(), PYTHONPATH=str(tmp_path))
    assert 'pip install "psycopg[binary]"' in line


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
