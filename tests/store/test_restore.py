import shutil
import sqlite3
from contextlib import closing

import pytest

from game.cli import main
from harness.client import Client
from harness.server import ROOT, Server
from tests.playing import ROUND, sqlite_only


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@sqlite_only
def test_restore_waits_for_the_server_and_is_not_undone_by_a_crashs_log(tmp_path, folder, make_app):
    backup = str(tmp_path / "backup")
    with Server(folder, GAME_WORKERS="1") as server, Client(server.port) as player:
        with pytest.raises(SystemExit, match="a server is using"):
            main(["restore", backup])
        player.post("/new", size=8)
        backed_up = player.post("/moves", dirs=ROUND).json["board"]
        main(["backup", backup])
        player.post("/moves", dirs=ROUND * 30)
    assert (folder / "twenty48.sqlite3-wal").stat().st_size  # the server was killed
    main(["restore", backup])
    client = make_app(data_dir=folder).test_client()
    client.set_cookie(*player.cookie.split("="))
    assert client.get("/state").json["board"] == backed_up
    (replaced,) = folder.glob("replaced-*")
    assert {"twenty48.sqlite3", "twenty48.sqlite3-wal"} <= {one.name for one in replaced.iterdir()}


def test_backup_of_an_earlier_release_is_restored_on_a_new_machine(folder, capsys):
    main(["restore", str(ROOT / "tests/data/formats/0003.sqlite3")])
    assert [one.name for one in folder.iterdir()] == ["twenty48.sqlite3"]
    main(["stats"])
    assert "Players: 1" in capsys.readouterr().out


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-3000])


def from_a_newer_release(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_short, "is damaged"),
        (lambda file: file.write_text("-- PostgreSQL database dump\n" * 9), "no SQLite database"),
        (lambda file: file.write_bytes(b""), "no backup of twenty48"),
        (lambda file: file.unlink(), "No such file"),
        (from_a_newer_release, "newer twenty48"),
    ],
)
def test_wrong_file_is_named_and_changes_nothing(tmp_path, folder, spoil, cause):
    backup = tmp_path / "backup"
    shutil.copyfile(ROOT / "tests/data/formats/0008.sqlite3", backup)
    spoil(backup)
    folder.mkdir()
    (folder / "twenty48.sqlite3").write_text("as it was")
    with pytest.raises(SystemExit, match=cause):
        main(["restore", str(backup)])
    assert [one.read_text() for one in folder.iterdir()] == ["as it was"]
