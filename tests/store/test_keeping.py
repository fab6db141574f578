"""Nobody is removed unless the host asks."""

import time

import pytest
from sqlalchemy import func, select

from game.cli import main
from game.play import pruning
from game.store.tables import metadata, names
from tests.playing import finish, finished, join, play, post, refusal, sqlite_only

YEAR = 366


def rows(database):
    with database.connect() as connection:
        count = select(func.count())
        return {
            name: connection.scalar(count.select_from(table))
            for name, table in metadata.tables.items()
            if name not in ("tallies", "names")
        }


@pytest.fixture
def prune(monkeypatch, tmp_path, database_url, capsys):
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)

    def run(*options):
        main(["prune", *options])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("days", [368, 20 * YEAR, -400])
def test_no_absence_and_no_wrong_clock_removes_a_player(app, client, set_clock, pass_days, days):
    post(client, "/new")
    key, now = post(client, "/link")["key"], time.time()
    pass_days(days)
    state = play(client, 5)
    post(app.test_client(), "/new")
    set_clock(now + 368 * 86_400)
    assert app.test_client().post("/join", json={"key": key}).json["board"] == state["board"]


def test_prune_says_what_it_would_remove_and_does_so_when_told(app, database, pass_days, prune):
    visitor, player = app.test_client(), app.test_client()
    post(visitor, "/new")
    link = post(player, f"/games/{finished(player, size=3)['id']}/submit", name="Me")["replay"]
    post(player, f"{link}/challenge")
    post(player, f"/games/{finish(player)['id']}/result", name="Me")
    join(app.test_client(), player)
    pass_days(7)
    assert "Removed 0 of 2" in prune("--yes")
    pass_days(1)
    assert "With --yes, 1 of 2 go" in prune()
    assert "Removed 1 of 2" in prune("--yes")
    assert refusal(visitor.get("/state")) == (404, "no_game")
    pass_days(3 * YEAR)
    assert "with their games: 1" in prune()
    assert "Removed 0 of 1" in prune("--yes", "--days", "2000")
    assert "Removed 1 of 1" in prune("--yes")
    assert not any(rows(database).values())
    assert [row.name for row in database.read(select(names))] == ["--"]


@sqlite_only
def test_whoever_imported_or_learned_something_is_no_mere_visitor(app, pass_days, prune):
    importer, learner = app.test_client(), app.test_client()
    start = {"seed": "demo", "board": None}
    post(importer, "/import", version=1, rules={"size": 4, "spawn": "even"}, start=start, moves="L")
    post(learner, "/new")
    way = learner.get("/lessons/basics").json["steps"][0]["ways"][0]
    assert post(learner, "/lessons/basics", step=1, dirs=[way])["outcome"] == "solved"
    pass_days(30)
    assert "Removed 0 of 2" in prune("--yes")


def test_a_read_counts_as_use_and_renews_the_cookie(client, pass_days, prune):
    post(client, "/new")
    play(client, 1)
    pass_days(360)
    assert "Max-Age=34560000" in client.get("/games").headers["Set-Cookie"]
    pass_days(-500)  # a wrong clock
    play(client, 2)
    pass_days(508)
    assert "Removed 0 of 1" in prune("--yes", "--days", "365")


def test_player_who_comes_back_during_a_prune_stays(client, database, pass_days):
    post(client, "/new")
    pass_days(10)
    absent = pruning.find(database, YEAR).visitors
    client.get("/")
    assert len(absent) == 1 and pruning.remove(database, absent) == 0
