import sqlite3
from contextlib import closing

import pytest

from game.store import copying
from game.store.errors import Unusable
from game.web import Settings


def test_old_sqlite_is_refused_with_the_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 24, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.24.1")
    with pytest.raises(Unusable, match=r"SQLite 3\.24\.1.* needs 3\.25 or newer"):
        Settings(data_dir=tmp_path).open_database()
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 25, 0))
    Settings(data_dir=tmp_path).open_database()


def test_backup_gives_up_on_a_locked_database(tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "LOCK_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(tmp_path / "live")) as other:
        other.executescript("CREATE TABLE numbers (n); BEGIN EXCLUSIVE")
        with pytest.raises(Unusable, match="locked"):
            copying.backup(tmp_path / "live", tmp_path / "copy")
    assert [path.name for path in tmp_path.iterdir()] == ["live"]
