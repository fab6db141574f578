"""The lessons' routes, and a player's progress."""

import time

import pytest

from game.coach.habits import Habit
from game.play.learning.lessons import course
from game.store.players import DAY
from game.store.tables import players
from tests.lessons import solution
from tests.playing import join, play, post, refusal, sqlite_only


def solve(client, lesson, steps=None):
    for number, step in enumerate(course()[lesson][:steps], 1):
        answer = post(client, f"/lessons/{lesson}", step=number, dirs=solution(step))
        assert answer["outcome"] == "solved"


def progress(client):
    return {
        one["id"]: one["solved"] for one in client.get("/lessons").json["lessons"] if one["solved"]
    }


def test_lessons_need_no_player_and_store_nothing(client, database):
    response = client.get("/lessons")
    assert response.json["next"] == "basics"
    assert response.json["lessons"][1] == {"id": "corner", "steps": 5, "solved": 0, "done": False}
    first = client.get("/lessons/corner").json["steps"][0]
    assert first["start"]["board"] == course()["corner"][0].board
    assert (first["blanks"]["top"], first["ways"]) == (128, ["left"])
    solve(client, "corner")
    assert client.get_cookie("twenty48") is None
    assert not database.read(players.select())


def test_lessons_leave_the_game_best_and_totals_alone(client):
    post(client, "/new")
    play(client, 20)
    before = client.get("/state").json, client.get("/games").json
    for lesson in course():
        solve(client, lesson)
    assert (client.get("/state").json, client.get("/games").json) == before
    listing = client.get("/lessons").json
    assert listing["next"] is None and all(one["done"] for one in listing["lessons"])


@sqlite_only
def test_wrong_move_is_played_out_and_what_follows_it_is_not(client):
    post(client, "/new")
    answer = post(client, "/lessons/corner", step=4, dirs=["left", "down", "up", "right"])
    assert [step["dir"] for step in answer["steps"]] == ["up"]
    failure = answer["failure"]
    assert (answer["outcome"], failure["cost"], failure["better"]) == (
        "failed",
        "left_corner",
        "right",
    )
    assert failure["marked"] == [4] and answer["now"]["board"][1][0] == failure["tile"] == 128
    assert failure["retry"] == client.get("/lessons/corner").json["steps"][3]["start"]
    assert progress(client) == {}


@sqlite_only
def test_progress_never_falls_and_next_is_the_focus_until_that_is_done(client, monkeypatch):
    post(client, "/new")
    solve(client, "basics")
    solve(client, "basics", 1)
    solve(client, "corner", 2)
    assert progress(client) == {"basics": 5, "corner": 2}
    assert client.get("/lessons").json["next"] == "corner"
    monkeypatch.setattr("game.play.learning.lessons.focus_of", lambda _: Habit.PAIRS)
    assert client.get("/lessons").json["next"] == "pairs"
    solve(client, "pairs")
    assert client.get("/lessons").json["next"] == "corner"


def test_a_join_keeps_the_further_of_each_lesson(app):
    phone, laptop = app.test_client(), app.test_client()
    for client, corner, other in ((phone, 1, "order"), (laptop, 3, "pairs")):
        post(client, "/new")
        solve(client, "corner", corner)
        solve(client, other, 2)
    join(laptop, phone)
    assert progress(phone) == progress(laptop) == {"corner": 3, "order": 2, "pairs": 2}


@sqlite_only
def test_player_who_has_only_done_lessons_is_kept_for_a_year(client, monkeypatch):
    post(client, "/new")
    solve(client, "basics", 1)
    later = time.time() + 365 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert progress(client) == {"basics": 1}


@sqlite_only
@pytest.mark.parametrize(
    ("lesson", "body", "refused", "cause"),
    [
        ("chess", {"step": 1, "dirs": ["up"]}, (404, "not_found"), "basics, corner"),
        ("corner", {"step": 6, "dirs": ["up"]}, (404, "not_found"), "1 to 5"),
        ("corner", {"step": 0, "dirs": ["up"]}, (400, "bad_request"), "step must be"),
        ("corner", {"step": 1, "dirs": []}, (400, "bad_request"), "dirs must be"),
        ("corner", {"step": 1, "dirs": ["in"]}, (400, "bad_direction"), "no direction"),
    ],
)
def test_bad_try_is_refused_with_its_cause(client, lesson, body, refused, cause):
    response = client.post(f"/lessons/{lesson}", json=body)
    assert refusal(response) == refused and cause in response.json["message"]
