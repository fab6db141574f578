"""`twenty48 backup FOLDER --keep N`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from game.cli import main
from game.store import disk


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return tmp_path / "twenty48.sqlite3"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def back_up(live, folder):
    """Marks the database with a night's number, and backs it up."""

    def back_up(night, keep):
        with closing(sqlite3.connect(live)) as database:
            database.execute(f"PRAGMA user_version = {night}")
        main(["backup", str(folder), "--keep", str(keep)])

    return back_up


def night_of(path):
    with closing(sqlite3.connect(path)) as copy:
        return copy.execute("PRAGMA user_version").fetchone()[0]


def test_last_ones_are_kept_whatever_the_clock_says(back_up, folder, pass_days):
    for night, days in enumerate([1, 4000, -4000, 0, -4000, 1], 1):
        pass_days(days)
        back_up(night, keep=3)
        assert [*map(night_of, sorted(folder.iterdir()))] == [*range(1, night + 1)][-3:]


def test_nothing_else_in_the_folder_is_removed(back_up, folder):
    back_up(1, keep=1)
    (first,) = folder.iterdir()
    others = [folder / name for name in ("twenty48.sqlite3", f"{first.name}.gz", f"a{first.name}")]
    for path in others:
        path.touch()
    link = folder / "twenty48-backup-000000-20200101T000000Z.sqlite3"
    link.symlink_to(others[0])
    back_up(2, keep=1)
    (second,) = set(folder.iterdir()) - {*others, link}
    assert night_of(second) == 2 and all(path.exists() for path in (*others, link))


def test_new_backup_is_synced_before_an_old_one_goes(back_up, folder, monkeypatch):
    back_up(1, keep=1)
    synced, sync = [], disk.sync

    def note(path):
        synced.append((Path(path).name, len([*folder.glob("*.sqlite3")])))
        return sync(path)

    monkeypatch.setattr(disk, "sync", note)
    back_up(2, keep=1)
    assert synced[-2:] == [("partial", 1), ("backups", 2)]


def test_damaged_database_does_not_push_out_a_good_backup(back_up, live, folder):
    with closing(sqlite3.connect(live)) as database:
        database.execute("CREATE TABLE numbers AS SELECT 1")
    back_up(1, keep=1)
    live.write_bytes(live.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(SystemExit, match="cannot copy"):
        back_up(2, keep=1)
    assert [*map(night_of, folder.iterdir())] == [1]


def test_wrong_target_is_explained(back_up, live, folder):
    back_up(1, keep=1)
    for words, advice in (
        ([folder], "add --keep N"),
        ([live, "--keep", 1], "cannot keep backups in"),
        (["postgresql://127.0.0.1/game"], "a folder, not a URL$"),
    ):
        with pytest.raises(SystemExit, match=advice):
            main(["backup", *map(str, words)])
