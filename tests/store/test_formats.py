"""Each format version has a small database in tests/data/formats that must open for good."""

import json
import re
import shutil
from unittest.mock import ANY

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from game.cli import main
from game.store.errors import Unusable
from game.store.migrate import VERSIONS
from game.store.tables import metadata
from harness.client import Client
from harness.conversation import steady
from harness.server import ROOT, Server
from tests.playing import ROUND, play, post, sqlite_only
from tests.released import Replay, as_released, numbered_lines, uncorrected

FORMATS = ROOT / "tests/data/formats"
#: When those fixtures were made whose requests do not carry their own time.
RECORDED = {
    "0001": 1_798_180_913,
    "0002": 1_798_182_074,
    "0003": 1_798_183_113,
    "0004": 1_798_192_604,
    "0005": 1_798_198_847,
    "0006": 1_798_209_127,
}


@pytest.fixture
def command(monkeypatch):
    """Runs `twenty48` on a data folder."""

    def run(folder, *words):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        monkeypatch.setenv("GAME_DATA_DIR", str(folder))
        main([str(word) for word in words])

    return run


def test_migrations_build_the_tables_that_the_code_uses(database):
    with database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.fixture
def open_fixture(tmp_path, database_url, command):
    """Puts a fixture's database where this test's applications will find it."""

    def open_fixture(file):
        shutil.copy(file.with_suffix(".sqlite3"), tmp_path / "twenty48.sqlite3")
        if database_url:
            command(tmp_path, "copy-db", database_url)

    return open_fixture


def test_each_format_has_a_fixture():
    assert sorted({file.name[:4] for file in FORMATS.glob("*.sqlite3")}) == VERSIONS


@pytest.mark.parametrize("file", sorted(FORMATS.glob("*.json")), ids=lambda file: file.stem)
def test_database_of_one_player_opens_whole(make_app, open_fixture, set_clock, file):
    set_clock(RECORDED[file.stem])
    open_fixture(file)
    expected = json.loads(file.read_text())
    client = make_app().test_client()
    client.set_cookie("twenty48", expected["cookie"])
    for method, path, fields in expected["requests"]:
        answer = client.open(path, method=method).json
        if path.startswith("/leaderboard"):
            for entry in filter(None, (*fields["entries"], fields["own"])):
                entry["replay"] = ANY  # it has an address of its own now
        assert as_released(answer, fields) == fields, path


def test_stored_entry_gets_an_address_of_its_own_and_its_link_keeps_its_table(
    make_app, open_fixture, set_clock
):
    set_clock(RECORDED["0006"])
    open_fixture(FORMATS / "0006")
    link = re.search(r"/replays/[\w-]+", (FORMATS / "0006.json").read_text())[0]
    stranger = make_app().test_client()
    (entry,) = stranger.get("/leaderboard?size=3&spawn=classic").json["entries"]
    table = stranger.get(f"{entry['replay']}/results").json
    assert (table["name"], table["results"]) == (entry["name"], [])
    assert stranger.get(f"{entry['replay']}/frames").json == stranger.get(f"{link}/frames").json
    assert stranger.get(f"{link}/results").json["results"]


@pytest.mark.parametrize("file", sorted(FORMATS.glob("*.jsonl")), ids=lambda file: file.stem)
def test_database_of_many_players_opens_whole(tmp_path, database_url, open_fixture, file):
    open_fixture(file)
    (_, first), *lines = numbered_lines(file)
    with steady(tmp_path, database_url) as talk:
        for visitor, cookie in first["cookies"].items():
            talk.clients[visitor].set_cookie("twenty48", cookie)
        replay = Replay(talk, stored=file.with_suffix(".sqlite3").read_bytes())
        assert uncorrected(replay.differences(lines), lines) == []


def test_newer_database_is_refused_untouched(make_app, database, database_url):
    with database.connect() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    database.close()
    before = database_url or database.path.read_bytes()
    with pytest.raises(Unusable, match=r"format '9999', from a newer twenty48"):
        make_app()
    assert (database_url or database.path.read_bytes()) == before
    with database.connect() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


def test_play_goes_on_from_a_copy_of_a_live_database(tmp_path, make_app, database_url, command):
    with Server(tmp_path / "live", GAME_WORKERS="1") as live, Client(live.port) as player:
        player.post("/new", size=8)
        first = player.post("/moves", dirs=ROUND * 40).json
        second = player.post("/new").json
        if database_url:
            command(live.folder, "copy-db", database_url)
        else:
            command(live.folder, "backup", tmp_path / "twenty48.sqlite3")
    client = make_app().test_client()
    client.set_cookie(*player.cookie.split("="))
    assert client.get("/state").json == second
    assert post(client, "/restore")["board"] == first["board"]
    for _ in range(70):
        post(client, "/undo")
    assert play(client, 200)["moves"] == 200


@sqlite_only
def test_copies_overwrite_nothing(tmp_path, client, command, postgres):
    post(client, "/new")
    url = postgres.new_database()
    for words, cause in ((("backup", tmp_path / "copy"), "exists"), (("copy-db", url), "players")):
        command(tmp_path, *words)
        with pytest.raises(SystemExit, match=cause):
            command(tmp_path, *words)
    with pytest.raises(SystemExit, match="no database"):
        command(tmp_path / "elsewhere", "backup", tmp_path / "other")
    with pytest.raises(SystemExit, match="cannot copy"):
        command(tmp_path, "backup", tmp_path / "no folder" / "copy")
