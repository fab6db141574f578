"""The commands other than `serve`."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stdout
from io import BytesIO, TextIOWrapper

import pytest

from game.cli import main
from game.store.postgres import TURN_LOCK
from game.web import Settings
from harness.server import HEEDING_PERMISSIONS, ROOT, environment, wait_until
from tests.playing import finished, post, sqlite_only

TWENTY48 = [*HEEDING_PERMISSIONS, sys.executable, "-c", "from game.cli import main; main()"]


def launch(folder, *words, **settings):
    return subprocess.Popen(
        [*TWENTY48, *map(str, words)],
        cwd=ROOT,
        env=environment(GAME_DATA_DIR=str(folder), **settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


@pytest.mark.parametrize("url", ["", "sqlite:///typo/game.sqlite3"])
@pytest.mark.parametrize(
    "words", ["scores", "scores remove 1", "backup copy", "copy-db sqlite:///copy"]
)
def test_mistyped_database_is_named_and_nothing_is_made(tmp_path, monkeypatch, url, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAME_DATA_DIR", "." if url else "typo")
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(SystemExit, match="no database at typo"):
        main(words.split())
    assert not list(tmp_path.iterdir())


def test_stopped_copy_leaves_no_snapshot(tmp_path, postgres):
    import psycopg

    Settings(data_dir=tmp_path).open_database()
    url, temporary = postgres.new_database(), tmp_path / "temporary"
    temporary.mkdir()
    with (
        psycopg.connect(url) as other,
        other.execute(f"SELECT pg_advisory_xact_lock({TURN_LOCK})"),
        launch(tmp_path, "copy-db", url, TMPDIR=str(temporary)) as command,
    ):
        try:
            wait_until(lambda: other.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            assert list(temporary.glob("*/snapshot"))
            command.terminate()
            assert command.wait(30) == 128 + signal.SIGTERM
        finally:
            command.kill()
    assert not list(temporary.iterdir())


def test_stopped_backup_leaves_no_partial_copy(tmp_path):
    copies = tmp_path / "copies"
    copies.mkdir()
    with closing(sqlite3.connect(tmp_path / "twenty48.sqlite3")) as other:
        other.executescript("CREATE TABLE numbers (n); BEGIN EXCLUSIVE")  # holds the backup up
        with launch(tmp_path, "backup", copies / "copy") as command:
            wait_until(lambda: list(copies.glob("*/partial")))
            command.terminate()
            other.rollback()
            assert command.wait(30) == 128 + signal.SIGTERM
    assert not list(copies.iterdir())


def test_backup_from_a_read_only_folder_names_the_cause(tmp_path):
    folder = tmp_path / "data"
    Settings(data_dir=folder).open_database()
    folder.chmod(0o500)
    with launch(folder, "backup", tmp_path / "copy") as command:
        (line,) = command.communicate(timeout=60)[0].decode().splitlines()
    assert command.returncode == 1 and f"{folder} is read-only" in line


@sqlite_only
def test_text_that_the_output_cannot_encode_is_escaped(client, tmp_path, monkeypatch):
    def output(encoding, *words):
        with redirect_stdout(TextIOWrapper(BytesIO(), encoding, write_through=True)) as stdout:
            main(words)
        return stdout.buffer.getvalue()

    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    post(client, f"/games/{finished(client)['id']}/submit", name="小明")
    escaped = rb"\u5c0f\u660e"
    assert "小明".encode() in output("utf-8", "scores")
    assert escaped in output("cp1252", "scores")
    assert escaped in output("cp1252", "backup", str(tmp_path / "小明"))


@pytest.mark.parametrize("words", ["", "stats", "restore", "backup", "copy-db again"])
def test_url_in_the_wrong_place_is_not_repeated(words, capsys):
    with pytest.raises(SystemExit, match="goes in DATABASE_URL") as refusal:
        main([*words.split(), "postgresql://game:hunter2@127.0.0.1/game"])
    assert "hunter2" not in f"{refusal.value} {capsys.readouterr()}"


def test_version_is_the_next_release_in_the_changelog(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    release = (ROOT / "CHANGELOG.md").read_text().partition("\n## ")[2].split()[0]
    assert capsys.readouterr().out.startswith(f"twenty48 {release}")
