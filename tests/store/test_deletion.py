"""A deletion is true when it is reported."""

import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

from game.store import removal, write_ahead_log
from harness.server import wait_until
from tests.playing import finish, finished, join, play, post, sqlite_only

NAME = "Zebulon Quixote"


def listed_player(app, name=NAME):
    player = app.test_client()
    game = finished(player, size=3)["id"]
    post(player, f"/games/{game}/submit", name=name)
    return player, post(player, f"/games/{game}/share", name=name)["url"]


def names(app):
    return [one["name"] for one in app.test_client().get("/leaderboard?size=3").json["entries"]]


def files_with(text, folder):
    """In another process, since closing a database's file here would drop our locks on it."""
    return subprocess.run(["grep", "-rl", text, folder], capture_output=True).stdout.split()


def just_before_removal(monkeypatch, event):
    remove = removal.remove_player_of
    monkeypatch.setattr(removal, "remove_player_of", lambda *given: (event(), remove(*given))[1])


def test_player_who_has_just_joined_another_is_deleted(app, client, monkeypatch):
    (laptop, _), phone = listed_player(app), app.test_client()
    join(phone, laptop)
    post(client, "/new")
    just_before_removal(monkeypatch, lambda: join(phone, client))
    assert post(laptop, "/forget") == {"deleted": True}
    assert names(app) == []


def test_browser_that_has_just_been_signed_out_deletes_nothing(app, monkeypatch):
    (laptop, _), phone = listed_player(app), app.test_client()
    join(phone, laptop)
    just_before_removal(monkeypatch, lambda: post(laptop, "/unlink"))
    assert not post(phone, "/forget")["deleted"]
    assert names(app) == [NAME]


def test_friends_on_each_others_links_delete_at_once(app):
    gate = Barrier(2)

    def forget(player):
        gate.wait(30)
        return post(player, "/forget")

    for _ in range(3):
        (one, its_link), (other, others_link) = listed_player(app), listed_player(app)
        for player, link in ((one, others_link), (other, its_link)):
            post(player, f"{link}/challenge")
            post(player, f"/games/{finish(player)['id']}/result", name=NAME)
        with ThreadPoolExecutor(2) as threads:
            assert list(threads.map(forget, (one, other))) == [{"deleted": True}] * 2
    assert names(app) == []


@sqlite_only
def test_name_has_left_the_files_when_the_answer_comes(app, client, tmp_path):
    post(client, "/new")
    player, _ = listed_player(app)
    play(client, 20)
    assert files_with(NAME, tmp_path)
    post(player, "/forget")
    assert not files_with(NAME, tmp_path)
    assert play(client, 30)["moves"] == 30


@sqlite_only
def test_name_leaves_the_files_once_a_backup_has_ended(app, database, tmp_path, monkeypatch):
    monkeypatch.setattr(write_ahead_log, "ERASE_SECONDS", 0)
    player, _ = listed_player(app)
    with closing(sqlite3.connect(database.path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM players").fetchall()
        assert post(player, "/forget") == {"deleted": True}
        assert files_with(NAME, tmp_path)
    wait_until(lambda: not files_with(NAME, tmp_path))
