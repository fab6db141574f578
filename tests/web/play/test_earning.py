"""What a game has earned stays, and so does the game. It has its time and its splits."""

import time

import pytest

from game.play import calendar
from game.web import rate_limits
from tests.grids import grid
from tests.playing import ROUND, finish, finished, keys_to_win, play, post, refusal


def history(client):
    return client.get("/games").json


@pytest.mark.parametrize("path", ["/hint", "/undo"])
def test_win_stays_after_a_hint_or_an_undo(client, path):
    state = post(client, "/new", size=8)
    while not state["won"]:
        state = post(client, "/moves", dirs=ROUND * 64, until_won=True)
    after = post(client, path)
    assert (after["standing"], after["best"], after["best_tile"]) == (
        "casual",
        state["score"],
        2048,
    )
    for _ in range(2):  # in play, and put aside
        found = history(client)
        assert (found["totals"]["won"], found["totals"]["own_won"]) == (1, 1)
        assert found["improvement"][0]["recent"]["top_tile"] == 2048
        post(client, "/new")


def test_win_in_a_copy_is_the_games_win(client):
    ended = finished(client, size=3)
    keys = keys_to_win(client, ended, back=12)
    for _ in range(12):
        post(client, "/undo")
    post(client, "/moves", dirs=keys)
    later, found = finish(client), history(client)
    assert not ended["won"] and (found["totals"]["games"], found["totals"]["won"]) == (1, 1)
    (progress,) = found["improvement"]
    assert (progress["recent"]["top_tile"], progress["scores"]) == (256, [later["score"]])
    assert (later["best"], found["best_ids"]) == (later["score"], [later["id"]])


def test_casual_ending_stays_in_progress_and_best_after_an_undo_and_a_start(client):
    post(client, "/new")
    play(client, 3)
    post(client, "/undo")
    ended, before = finish(client), history(client)
    assert (ended["submittable"], ended["unranked_because"]) == (False, "undo")
    for _ in range(20):
        post(client, "/undo")
    assert post(client, "/new")["best"] == ended["score"]
    after = history(client)
    assert after["improvement"] == before["improvement"] != []
    assert after["totals"]["games"] == before["totals"]["games"]
    assert after["best_ids"] == [ended["id"]]
    (game,) = after["games"]
    assert game["score"] < game["earned"]["score"] == ended["score"] and game["earned"]["finished"]


def test_hint_says_at_once_that_the_game_is_unranked_and_best_goes_on_rising(client):
    post(client, "/new")
    play(client, 20)
    assert post(client, "/hint")["unranked_because"] == "coach"
    ended = finish(client)
    assert (ended["best"], ended["unranked_because"]) == (ended["score"], "coach")


def test_game_is_listed_and_charted_by_when_it_was_played(client):
    post(client, "/new", size=3)
    old = play(client, 3)
    newer = finished(client, size=3)
    post(client, "/restore", id=old["id"])
    old, found = finish(client), history(client)
    assert [game["id"] for game in found["games"]] == [old["id"], newer["id"]]
    assert found["improvement"][0]["scores"] == [newer["score"], old["score"]]


@pytest.fixture
def wait(monkeypatch):
    """`wait(seconds)` moves a clock that otherwise stands still."""
    now = [time.time()]
    monkeypatch.setattr(calendar, "now", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def test_time_runs_from_the_first_move_and_leaves_out_pauses(client, wait):
    game_id, seconds = post(client, "/new")["id"], []
    for moves, gap in enumerate((20, 2, 3600, -50), 1):
        wait(gap)
        seconds.append(play(client, moves)["seconds"])
    assert seconds == [0, 2, 32, 32]
    post(client, "/new")
    wait(3600)
    post(client, "/restore", id=game_id)
    wait(1)
    assert play(client, 5)["seconds"] == history(client)["games"][0]["seconds"] == 33


def test_split_is_when_a_large_tile_was_first_made(client, wait):
    post(client, "/new", board=grid("32 32 64"))
    assert post(client, "/move/left")["splits"] == {}
    wait(5)
    assert post(client, "/move/left")["splits"] == {"128": 5}
    post(client, "/undo")
    wait(5)
    again = post(client, "/move/left")
    assert (again["seconds"], again["splits"]) == (10, {"128": 5})


def test_copy_goes_on_from_its_parents_time(client, wait):
    post(client, "/new")
    play(client, 1)
    wait(7)
    ended = finish(client)
    wait(3600)
    for _ in range(5):
        post(client, "/undo")
    wait(1)
    copy = play(client, ended["moves"] - 4)
    assert (copy["seconds"], copy["splits"]) == (8, ended["splits"])
    assert client.get(f"/games/{ended['id']}").json["seconds"] == 7


def test_address_that_has_stored_too_much_is_refused_and_loses_nothing(app, client, monkeypatch):
    monkeypatch.setattr(rate_limits, "STORED", rate_limits.STORED._replace(amount=3100))
    ended = finished(client, size=3)["id"]
    post(client, "/new", size=8)
    state = play(client, 3 * 64 + 60)
    for path, body in (
        ("/new", {}),
        ("/moves", {"dirs": ROUND * 20}),
        ("/new", {"from": {"id": state["id"]}}),
    ):
        response = client.post(path, json=body)
        assert response.status_code == 429 and "stored" in response.json["message"]
        assert client.get("/state").json == state
    assert play(client, state["moves"] + 1)["moves"] == state["moves"] + 1
    names = [client.post(f"/games/{ended}/share", json={"name": name}) for name in "AB"]
    assert refusal(names[1])[0] == 429
    elsewhere = app.test_client()
    elsewhere.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    post(elsewhere, "/new")
