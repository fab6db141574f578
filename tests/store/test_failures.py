"""A write that fails gives 503 and leaves the game as it was."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event, select

from game.store import sqlite
from game.store.tables import chunks, damaged, players
from tests.playing import play, post, random_keys, refusal, sqlite_only


@contextmanager
def locked(database, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_WAIT_SECONDS", 0.05)
    database.close()
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def missing(database, _monkeypatch):
    folder = database.path.parent
    moved = folder.rename(folder.with_suffix(".moved"))
    yield
    assert not folder.exists()
    moved.rename(folder)


@contextmanager
def full(database, _monkeypatch):
    """SQLite's own "database or disk is full", once the next chunk of moves needs room."""
    with database.connect() as connection:
        owner = connection.scalar(select(players.c.id))
        limit = connection.exec_driver_sql("PRAGMA page_count").scalar()

    def cap(driver, *_):
        driver.execute(f"PRAGMA max_page_count = {limit}").close()

    database.close()
    event.listen(database.engine, "checkout", cap)
    with pytest.raises(Exception, match="full"), database.connect() as connection:
        for number in range(1000):
            row = {"game_id": "filler", "number": number, "player_id": owner, "data": bytes(200)}
            connection.execute(chunks.insert(), row)
    yield
    event.remove(database.engine, "checkout", cap)
    database.close()


@sqlite_only
@pytest.mark.parametrize("fault", [locked, missing, full])
def test_moves_and_health_get_503_while_writes_fail(client, database, monkeypatch, fault):
    post(client, "/new", size=8)
    before = play(client, 250)
    with fault(database, monkeypatch):
        response = client.post("/moves", json={"dirs": random_keys(20)})
        assert refusal(client.get("/healthz")) == (503, "unavailable")
    assert client.get("/healthz").status_code == 200
    assert refusal(response) == (503, "unavailable")
    assert response.headers["Retry-After"] == "1"
    assert client.get("/state").json == before
    assert play(client, 300)["moves"] == 300


@sqlite_only
def test_page_loads_while_the_database_is_missing(client, database):
    post(client, "/new")
    with missing(database, None):
        assert '"away": true' in client.get("/").text


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"\x80\x04\xff not JSON",
        lambda data: data[:-20],
        lambda data: b"",
        lambda data: b"[]",
        lambda data: data.replace(b'"size":4', b'"size":5'),
        lambda data: data.replace(b'"moves":3', b'"moves":300'),
    ],
)
def test_corrupt_row_is_set_aside_and_the_player_starts_again(client, database, caplog, spoil):
    post(client, "/new")
    rev = play(client, 3)["rev"]
    with database.connect() as connection:
        spoiled = spoil(connection.scalar(select(players.c.data)))
        connection.execute(players.update(), {"data": spoiled})
    assert refusal(client.post("/move/left")) == (404, "no_game")
    assert post(client, "/new")["rev"] > rev
    assert play(client, 1)["moves"] == 1
    with database.connect() as connection:
        (kept,) = connection.execute(select(damaged)).all()
    assert kept.data == spoiled
    assert f"set aside as row {kept.id}" in caplog.text
