"""A download is the player."""

import json
import random
from contextlib import closing

import pytest
from sqlalchemy import select

from game import Game, Record, Rules
from game.play.learning import lessons
from game.store.tables import games
from game.web import Settings, create_app
from harness.server import ROOT
from tests.playing import finish, finished, join, play, post, refusal, sqlite_only
from tests.web.history.files import add, bots_game, counts, download, listed

RELEASED = sorted((ROOT / "tests/data/downloads").glob("*.json"))
#: Of a game, all that a download brings back.
KEPT = ["rules", "origin", "board", "score", "moves", "over", "started", "played", "daily"]
KEPT += ["won", "earned", "counts_for_best", "counts_for_progress", "seconds", "splits"]


def earned(client):
    """All that a player has, without the ids."""
    history = client.get("/games").json
    return {
        "player": download(client)["player"],
        "games": [{name: game[name] for name in KEPT} for game in history["games"]],
        "best": [game["id"] in history["best_ids"] for game in history["games"]],
        "totals": history["totals"],
        "improvement": history["improvement"],
        "streak": client.get("/daily").json["streak"],
    }


def undo(client, times):
    for _ in range(times):
        post(client, "/undo")


@pytest.fixture
def veteran(client, pass_days):
    """Has games of every kind, each of its own day, and a streak and a lesson."""

    def next_day(**start):
        pass_days(1)
        return post(client, "/new", **start)

    add(client, bots_game(size=3).record.to_json())
    next_day(size=3)
    finish(client)
    pass_days(1)
    undo(client, 9)
    post(client, "/moves", dirs=["up", "right", "up", "left"])
    copy = finish(client)
    next_day(**{"from": {"id": copy["id"], "moves": 5}})
    play(client, 9)
    next_day(size=3, seed="chosen")
    finish(client)
    next_day(size=5)
    play(client, 70)
    next_day()
    undo(client, play(client, 4)["moves"])
    for _ in range(2):
        next_day(daily=True)
        finish(client)
    next_day()
    add(client, {"games": [], "player": {"lessons": {next(iter(lessons.course())): 2}}})
    return client


@pytest.fixture
def elsewhere(tmp_path):
    """A newcomer on another server."""
    app = create_app(Settings(data_dir=tmp_path / "elsewhere"))
    with closing(app.extensions["twenty48"].database):
        yield app.test_client()


def in_parts(file, seed):
    parts = [{"games": [game]} for game in file["games"]] + [file | {"games": []}]
    return random.Random(seed).sample(parts, len(parts))


def test_download_holds_every_game_and_no_live_seed(veteran, database):
    response = veteran.get("/export", buffered=True)
    assert response.headers["Content-Disposition"].startswith("attachment")
    exported = response.json["games"]
    records = [Record.from_fields(game.pop("record")) for game in exported]
    assert exported == listed(veteran)
    for record, game in zip(records, exported, strict=True):
        replayed = Game.replay(record)
        assert (replayed.board.rows, replayed.score) == (game["board"], game["score"])
    # The open daily board, two unfinished games and the practice copy.
    assert [record.version for record in records] == [2, 1, 2, 2, 1, 2, 1, 1, 1]
    stored = dict(map(tuple, database.read(select(games.c.id, games.c.data))))
    for record, game in zip(records, exported, strict=True):
        seed = json.loads(stored[game["id"]])["seed"]
        assert (seed in response.text) == (record.version == 1)


def test_download_brings_all_back_on_another_server_but_no_rank(veteran, elsewhere):
    before, file = earned(veteran), download(veteran)
    assert before["streak"] == 2 and before["player"]["lessons"]
    answer = add(elsewhere, file)
    assert (counts(answer), answer["games"]) == ((9, 0, 0), listed(elsewhere))
    assert earned(elsewhere) == before
    for game in listed(elsewhere):
        assert not (game["ranked"] or game["submittable"])
    refused = elsewhere.post(f"/games/{answer['id']}/submit", json={"name": "Me"})
    assert refusal(refused) == (409, "not_possible")
    for player in (elsewhere, veteran):
        assert counts(add(player, file)) == (0, 9, 0)
        assert counts(add(player, download(elsewhere))) == (0, 9, 0)
        assert earned(player) == before


def test_won_game_that_was_left_unfinished_survives_deletion(client, monkeypatch):
    monkeypatch.setattr(Rules, "goal", 32)
    post(client, "/new")
    assert play(client, 50)["won"]
    post(client, "/new")
    before, file = earned(client), download(client)
    post(client, "/forget")
    add(client, file)
    assert earned(client) == before and before["totals"]["own_won"] == 1


@pytest.mark.parametrize("importer_joins", [True, False])
def test_parts_in_any_order_twice_and_then_a_join_change_nothing(app, veteran, importer_joins):
    before, file = earned(veteran), download(veteran)
    phones = [app.test_client() for _ in range(2)]
    for number, phone in enumerate(phones):
        parts = in_parts(file, number)
        for part in (*parts[:: 1 if importer_joins else -1], file):
            add(phone, part)
        assert earned(phone) | {"best": None} == before | {"best": None}
    for pair in (phones, (phones[0], veteran)):
        join(*pair[:: 1 if importer_joins else -1])
    add(veteran, file)
    assert earned(veteran) | {"best": None} == before | {"best": None}
    assert sum(game["ranked"] for game in listed(veteran)) == 4


@pytest.mark.parametrize("undos", [0, 5])
def test_opening_again_after_playing_on_changes_nothing(app, client, undos):
    post(client, "/new", size=5)
    play(client, 20)
    file, other = download(client), app.test_client()
    post(other, "/restore", id=add(other, file)["id"])
    for player in (client, other):
        undo(player, undos)
        post(player, "/moves", dirs=["up", "right"] * 5)
        before = earned(player)
        assert counts(add(player, file)) == (0, 1, 0)
        assert earned(player) == before


def test_later_download_brings_what_was_played_since_and_counts_the_game_once(app, client):
    post(client, "/new", size=3)
    play(client, 5)
    other, earlier = app.test_client(), download(client)
    finish(client)
    files = (earlier, download(client), download(client), earlier)
    assert [add(other, file)["added"] for file in files] == [1, 1, 0, 0]
    assert all(earned(other)[one] == earned(client)[one] for one in ("totals", "improvement"))


def test_download_makes_good_what_a_server_lost_by_going_back_to_a_backup(client, database):
    post(client, "/new", size=3)
    state = play(client, 5)
    post(client, "/new")
    (row,) = database.read(select(games).where(games.c.id == state["id"]))
    post(client, "/restore", id=state["id"])
    end = finish(client)
    post(client, "/new")
    file = download(client)
    with database.connect() as connection:
        connection.execute(games.update().where(games.c.id == state["id"]), row._asdict())
    assert add(client, file)["board"] == end["board"]
    assert client.get("/games").json["improvement"][0]["scores"] == [end["score"]]


def test_game_that_went_two_ways_before_a_join_keeps_both(app, client, elsewhere):
    post(client, "/new", size=5)
    play(client, 10)
    phone = app.test_client()
    post(phone, "/restore", id=add(phone, download(client))["id"])
    play(phone, 30)
    post(client, "/moves", dirs=["up", "right"] * 5)
    join(phone, client)
    file = download(client)
    assert [counts(add(elsewhere, file)) for _ in range(2)] == [(2, 0, 0), (0, 2, 0)]
    assert counts(add(client, file)) == (0, 2, 0)


@pytest.mark.parametrize("order", [1, -1], ids=["record first", "download first"])
def test_game_of_a_download_takes_the_place_of_its_single_record(app, client, order):
    finished(client, size=3)
    file, other = download(client), app.test_client()
    for one in (file["games"][0]["record"], file)[::order] * 2:
        add(other, one)
    assert earned(other) == earned(client)


def test_join_keeps_the_first_game_of_a_copy_that_only_one_player_has(app, client):
    finished(client, size=3)
    earlier = download(client)
    undo(client, 9)
    post(client, "/moves", dirs=["up", "right", "up", "left"])
    finish(client)
    phones = app.test_client(), app.test_client()
    add(phones[0], download(client))
    add(phones[1], earlier)
    join(*phones)
    assert all(earned(phones[0])[one] == earned(client)[one] for one in ("totals", "improvement"))


@sqlite_only
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_download_of_an_earlier_release_opens_with_its_dates(client, set_clock, path):
    set_clock(1_900_000_000)
    given = [game for game in json.loads(path.read_text())["games"] if game["record"]]
    assert counts(add(client, path.read_bytes())) == (4, 0, 2)
    same = ("started", "score", "moves", "daily", "counts_for_best")
    for game, old in zip(listed(client), given, strict=True):
        assert [game[name] for name in same] == [old[name] for name in same]
    assert client.get("/games").json["totals"]["games"] == 4
    assert counts(add(client, path.read_bytes())) == (0, 4, 2)


@sqlite_only
def test_download_of_the_last_release_is_known_to_its_upgraded_player(
    make_app, tmp_path, set_clock
):
    fixture = ROOT / "tests/data/formats/0008.sqlite3"
    (tmp_path / "twenty48.sqlite3").write_bytes(fixture.read_bytes())
    first, *lines = map(json.loads, fixture.with_suffix(".jsonl").read_text().splitlines())
    set_clock(lines[0]["time"])
    app = make_app()
    files = {line["request"][0]: line for line in lines[::-1] if line["request"][2] == "/export"}
    for visitor in (
        "host",
        "friend",
        "undo",
        "undo differ share undo",
        "undo review:ending differ",
    ):
        client, other, file = app.test_client(), app.test_client(), files[visitor]["answer"]
        client.set_cookie("twenty48", first["cookies"][visitor])
        assert add(client, file)["added"] == 0, visitor
        add(other, download(client))
        assert earned(other)["totals"] == earned(client)["totals"], visitor
        add(newcomer := app.test_client(), file)
        assert visitor in ("host", "friend") or earned(newcomer)["totals"]["games"] == 1
