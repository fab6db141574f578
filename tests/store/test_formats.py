"""The tables of the present format, and copies of a database."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from game.cli import main
from game.store.errors import Unusable
from game.store.tables import metadata
from tests.playing import ROUND, play, post, sqlite_only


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
    live = tmp_path / "live"
    player = make_app(data_dir=live, database_url="").test_client()
    post(player, "/new", size=8)
    first = post(player, "/moves", dirs=ROUND * 40)
    second = post(player, "/new")
    if database_url:
        command(live, "copy-db", database_url)
    else:
        command(live, "backup", tmp_path / "twenty48.sqlite3")
    client = make_app().test_client()
    client.set_cookie("twenty48", player.get_cookie("twenty48").value)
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
