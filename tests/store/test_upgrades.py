"""An upgrade is all or nothing, keeps what it cannot read, and stops older servers writing."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import MetaData, select, text

from game.store.migrate import migrate
from game.store.migrations.games_as_rows import players
from game.store.opening import open_url
from game.store.tables import damaged
from harness.old_formats import copy_as_released
from harness.server import ROOT
from tests.playing import finished, play, post, refusal, sqlite_only
from tests.released import numbered_lines

RELEASED = ROOT / "tests/data/formats/0006-lines.sqlite3"
COOKIES = numbered_lines(RELEASED.with_suffix(".jsonl"))[0][1]["cookies"]
#: Upgrades the database at a URL, and is killed when it has rewritten the players but no game.
KILLED_HALFWAY = """
import os, sys
from sqlalchemy import event
from game.store import migrate, opening
database = opening.open_url(sys.argv[1], "URL")
@event.listens_for(database.engine, "before_cursor_execute")
def kill(connection, cursor, statement, *rest):
    if statement.startswith("INSERT INTO games"):
        os._exit(9)
migrate.migrate(database)
"""


def all_rows(connection):
    tables = MetaData()
    tables.reflect(connection)
    return {table.name: connection.execute(select(table)).all() for table in tables.sorted_tables}


@pytest.fixture
def old_url(tmp_path, database_url):
    """Of this test's database, which holds the released players and has not been upgraded."""
    file = shutil.copy(RELEASED, tmp_path / "twenty48.sqlite3")
    if not database_url:
        return f"sqlite:///{file}"
    copy_as_released(file, database_url)
    return database_url


def visitor(app, name):
    client = app.test_client()
    client.set_cookie("twenty48", COOKIES[name])
    return client


def test_upgrade_that_is_killed_halfway_changes_nothing_and_can_be_run_again(old_url, make_app):
    with closing(open_url(old_url, "URL")) as database:
        with database.connect() as connection:
            before = all_rows(connection)
        killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, old_url], cwd=ROOT)
        assert killed.returncode == 9
        with database.connect() as connection:
            assert all_rows(connection) == before
    app = make_app()
    for name in COOKIES.keys() - {"host", "friend", "phone"}:
        assert visitor(app, name).get("/games").json["totals"]["games"] == 1
    results = visitor(app, "friend").get("/games").json["games"][-1]["challenge"]["token"]
    assert len(app.test_client().get(f"/replays/{results}/results").json["results"]) == 1


def test_old_copy_can_be_undone_to_its_start_and_redone_to_its_parent(old_url, make_app):
    client = visitor(make_app(), "share undo")
    state = client.get("/state").json
    for path in ["/undo"] * state["moves"] + ["/redo"] * (state["moves"] + 1):
        last = post(client, path)
    assert (last["id"], last["ranked"]) == (state["continues"], True)
    assert client.get(f"/games/{state['id']}").json["continues"] == state["continues"]


@sqlite_only
@pytest.mark.parametrize("table", ["players", "games"])
@pytest.mark.parametrize("spoiled", ["'{'", "'[]'", """replace(data, '"page"', '"hole"')"""])
def test_damaged_row_does_not_stop_an_upgrade(old_url, tmp_path, make_app, table, spoiled):
    with closing(sqlite3.connect(tmp_path / "twenty48.sqlite3")) as old, old:
        old.execute(f"UPDATE {table} SET data = CAST({spoiled} AS BLOB)")
    app = make_app()
    client = visitor(app, "undo")
    assert client.get("/state").status_code == (404 if table == "players" else 200)
    post(client, "/new")
    assert len(client.get("/games").json["games"]) == 1
    with app.extensions["twenty48"].database.connect() as connection:
        assert len(connection.execute(select(damaged)).all()) == (table == "players")


@sqlite_only
@pytest.mark.parametrize("field", ["rev", "powers", "parent", "best"])
def test_damaged_field_of_the_last_format_does_not_stop_an_upgrade(tmp_path, make_app, field):
    file = shutil.copy(RELEASED.with_stem("0008"), tmp_path / "twenty48.sqlite3")
    with closing(sqlite3.connect(file)) as old, old:
        for table in ("players", "games"):
            change = f"UPDATE {table} SET data = CAST(replace(data, ?, ?) AS BLOB)"
            assert old.execute(change, (f'"{field}":', f'"{field}":[],"_":')).rowcount
    cookies = numbered_lines(RELEASED.with_name("0008.jsonl"))[0][1]["cookies"]
    client = make_app().test_client()
    client.set_cookie("twenty48", cookies["undo"])
    post(client, "/new")
    for path in ("/games", "/export"):
        assert client.get(path, buffered=True).status_code == 200


def test_batches_of_any_size_give_the_same_rows(tmp_path, monkeypatch):
    def upgraded(name):
        file = shutil.copy(RELEASED.with_stem("0008"), tmp_path / name)
        with closing(open_url(f"sqlite:///{file}", "URL")) as database:
            migrate(database)
            with database.connect() as connection:
                return {table: set(rows) for table, rows in all_rows(connection).items()}

    whole = upgraded("whole")
    monkeypatch.setattr(players, "_GAMES_A_BATCH", 2)
    assert upgraded("in batches") == whole


def test_server_stops_writing_and_says_why_once_its_database_has_moved_on(app, client, database):
    ended = finished(client, size=3)
    post(client, "/new", size=8)
    play(client, 3)
    with database.connect() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        before = all_rows(connection)
    newcomer = app.test_client()
    for response in (
        client.post("/moves", json={"dirs": ["left", "right"]}),
        client.post(f"/games/{ended['id']}/share"),
        client.post("/forget"),
        newcomer.post("/new"),
        newcomer.get("/healthz"),
    ):
        assert refusal(response) == (503, "unavailable")
        assert "a newer twenty48 has upgraded the database" in response.json["message"]
    with database.connect() as connection:
        assert all_rows(connection) == before
