import errno
import sqlite3
from contextlib import closing

import pytest

from game.store import disk, write_ahead_log
from game.store.write_ahead_log import LIMIT_BYTES
from harness.server import wait_until
from tests.playing import ROUND, play, post, refusal, sqlite_only

pytestmark = sqlite_only


def log_bytes(database):
    return database.path.with_name("twenty48.sqlite3-wal").stat().st_size


def write_much(database):
    with database.transaction() as connection:
        connection.exec_driver_sql(f"CREATE TABLE large AS SELECT zeroblob({3 * LIMIT_BYTES})")


def fail(*_):
    raise OSError(errno.EIO, "Input/output error")


def test_log_is_cut_back_after_a_large_write(database):
    write_much(database)
    wait_until(lambda: log_bytes(database) <= LIMIT_BYTES)


def test_log_does_not_keep_what_steady_play_writes(client, database, monkeypatch):
    monkeypatch.setattr(write_ahead_log, "LIMIT_BYTES", 100_000)
    post(client, "/new", size=8)
    for turn in range(100):
        post(client, f"/move/{ROUND[turn % 4]}")
    wait_until(lambda: log_bytes(database) <= 100_000)


def test_play_goes_on_while_a_reader_holds_up_the_checkpoint(client, database):
    post(client, "/new", size=8)
    with closing(sqlite3.connect(database.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM players").fetchall()
        write_much(database)
        assert play(client, 70)["moves"] == 70
        assert log_bytes(database) > LIMIT_BYTES
    wait_until(lambda: log_bytes(database) <= LIMIT_BYTES)


@pytest.mark.parametrize("path", ["/moves", "/new"])
def test_after_a_failed_sync_nothing_is_confirmed_until_a_checkpoint(client, monkeypatch, path):
    post(client, "/new")
    with monkeypatch.context() as no_checkpoint:
        no_checkpoint.setattr(write_ahead_log, "_checkpoint", lambda _: False)
        with monkeypatch.context() as no_sync:
            no_sync.setattr(disk, "sync", fail)
            answer = client.post(path, json={"dirs": ROUND} if path == "/moves" else {})
            assert refusal(answer) == (503, "unavailable")
        assert refusal(client.get("/state")) == (503, "unavailable")
    assert client.get("/state").json["rev"] == 2
