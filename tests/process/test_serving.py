import os
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from game.cli import main
from game.serving import address
from game.serving.cores import core_count
from game.web import Settings
from harness.client import Client
from harness.server import (
    HEEDING_PERMISSIONS,
    SERVE,
    Server,
    environment,
    free_port,
    wait_until,
)


@pytest.fixture
def complaint(tmp_path, monkeypatch):
    """`complaint(**settings)` gives the one line with which a start is refused."""

    def complaint(**settings):
        usual = {"GAME_DATA_DIR": str(tmp_path), "PORT": str(free_port())}
        monkeypatch.setattr(os, "environ", environment(**usual | settings))
        monkeypatch.setattr("game.serving.server.run", lambda *_: pytest.fail("it started"))
        with pytest.raises(SystemExit) as ended:
            main(["serve"])
        (line,) = ended.value.code.splitlines()
        return line

    return complaint


def test_busy_port_is_explained(complaint):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"port {port} is in use" in complaint(PORT=str(port))


def test_of_two_servers_that_start_together_one_says_that_the_port_is_taken(tmp_path):
    first = Server(tmp_path / "first", GAME_WORKERS="1")
    second = Server(tmp_path / "second", GAME_WORKERS="1", PORT=str(first.port))
    first.launch()
    second.launch()
    try:
        wait_until(lambda: first.process.poll() or second.process.poll())
        wait_until(lambda: first.url in first.log + second.log)
        (refused,) = (one for one in (first, second) if one.process.poll() == 1)
        (line,) = refused.log.splitlines()
        assert f"port {first.port} is in use" in line
    finally:
        for server in sorted((first, second), key=lambda one: one.process.poll() is not None):
            server.kill()


def test_advice_on_a_port_passes_over_those_that_browsers_block(monkeypatch):
    assert 2049 in address.BLOCKED_PORTS
    port = free_port()
    monkeypatch.setattr(address, "BLOCKED_PORTS", {port, port + 1})
    advice = address.directions("127.0.0.1", port).splitlines()[1]
    assert advice.startswith(f"Browsers block port {port}. To play, use --port ")
    other = int(advice.split()[-1].rstrip("."))
    assert other > port + 1
    socket.create_server(("127.0.0.1", other)).close()


@pytest.mark.parametrize(
    ("listening", "advice"),
    [("127.0.0.1", "--host 0.0.0.0"), ("0.0.0.0", "open http://192.168.1.7:2048/")],
)
def test_server_says_how_to_play_on_a_phone(monkeypatch, listening, advice):
    monkeypatch.setattr(address, "_network_address", lambda: "192.168.1.7")
    monkeypatch.setattr(address, "_in_container", lambda: False)
    here, phone = address.directions(listening, 2048).splitlines()
    assert "http://127.0.0.1:2048/" in here and "phone" in phone and advice in phone


def test_container_does_not_offer_its_own_address_to_phones(monkeypatch):
    monkeypatch.setattr(address, "_network_address", lambda: "172.17.0.2")
    monkeypatch.setenv("container", "oci")
    said = address.directions("0.0.0.0", 2048)
    assert "172.17.0.2" not in said and "the port that you published" in said


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu.max": "100000 100000"}, 1),
        ({"cpu.max": "20000 100000"}, 1),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        ({"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
    ],
)
def test_cores_are_counted_from_a_containers_limit(tmp_path, monkeypatch, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    assert core_count(tmp_path) == cores


def test_database_that_was_read_only_is_used_again(tmp_path):
    Settings(data_dir=tmp_path).open_database()
    with (
        Server(tmp_path, [*HEEDING_PERMISSIONS, *SERVE], GAME_WORKERS="1") as server,
        Client(server.port) as player,
    ):
        for mode, status in ((0o400, 503), (0o600, 200)):
            (tmp_path / "twenty48.sqlite3").chmod(mode)
            assert (player.post("/new").status, player.get("/healthz").status) == (status, status)


def test_unwritable_data_folder_is_explained(tmp_path, complaint):
    (tmp_path / "file").touch()
    assert "GAME_DATA_DIR" in complaint(GAME_DATA_DIR=str(tmp_path / "file" / "data"))


def test_file_that_is_no_database_is_explained(tmp_path, complaint):
    (tmp_path / "twenty48.sqlite3").write_text("something else entirely" * 50)
    assert "not a database" in complaint()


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
def test_bad_setting_stops_the_start_with_its_name(complaint, name, value):
    line = complaint(**{name: value})
    assert name in line and "hunter2" not in line


def test_database_that_refuses_is_named_without_its_password(complaint, postgres):
    line = complaint(DATABASE_URL=f"postgres://game:hunter2@127.0.0.1:{postgres.port}/no")
    assert '"no" does not exist' in line and "hunter2" not in line


def test_missing_driver_gets_a_one_line_fix(complaint, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    line = complaint(DATABASE_URL=f"postgresql://game@127.0.0.1:{free_port()}/game")
    assert 'pip install "psycopg[binary]"' in line


def test_failure_is_logged_to_stderr_without_cookie_or_seed(server):
    fault = "CREATE TRIGGER fault BEFORE UPDATE ON players BEGIN SELECT raise(FAIL, 'no'); END"
    file = server.folder / "twenty48.sqlite3"
    with Client(server.port) as player, closing(sqlite3.connect(file)) as other:
        player.post("/new", seed="a-secret-seed")
        other.execute(fault)
        try:
            assert player.post("/moves", dirs=["left", "right"]).status == 503
        finally:
            other.execute("DROP TRIGGER fault")
    assert "the database is unavailable: no" in server.log
    assert "a-secret-seed" not in server.log
    assert player.cookie.partition("=")[2] not in server.log
