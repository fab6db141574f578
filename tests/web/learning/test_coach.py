import json

import msgspec
import pytest

from game import slow
from game.coach import model
from game.coach.review import COACH
from game.play import slow_reading
from game.store import tables
from harness import players
from tests.grids import ABOUT_TO_LOSE, grid
from tests.playing import ROUND, finish, play, played, post, refusal, review, sqlite_only
from tests.released import as_released

pytestmark = pytest.mark.usefixtures("remembered_reviews")


def test_hint_names_the_best_of_the_possible_directions(client):
    post(client, "/new", board=grid("4 2"))
    answer = post(client, "/hint")
    values = answer["hint"]["values"]
    assert (values["left"], values["up"], answer["moves"]) == (None, None, 0)
    assert values[answer["hint"]["dir"]] == max(values["right"], values["down"])
    assert post(client, "/hint") == answer


def test_hinted_game_is_unranked_and_still_raises_best(client):
    post(client, "/new")
    best = play(client, 20)["best"]
    assert not post(client, "/hint")["ranked"]
    post(client, "/new")
    post(client, "/restore")
    state = play(client, 45)
    assert state["score"] == state["best"] > best and state["standing"] == "casual"


def test_coach_sees_the_board_and_never_the_seed(client, monkeypatch):
    seen, hints = [], []

    def spy(job, *arguments):
        seen.append(arguments)
        return job.__wrapped__(*arguments)

    monkeypatch.setattr(slow, "run", spy)
    for _ in range(4):  # a given board gets a new secret seed each time
        post(client, "/new", board=ABOUT_TO_LOSE)
        hints.append(post(client, "/hint")["hint"])
    assert all(hint == hints[0] for hint in hints)
    assert set(seen) == {(played([], board=ABOUT_TO_LOSE).board, "even")}


def test_refused_hint_costs_nothing(client, monkeypatch, tmp_path):
    post(client, "/new", size=3)
    finish(client)
    assert refusal(client.post("/hint")) == (409, "not_possible")
    assert client.get("/state").json["ranked"]
    post(client, "/new")
    run = slow.run
    monkeypatch.setattr(slow, "run", lambda *_: run(model.Model.load, tmp_path / "missing"))
    assert refusal(client.post("/hint")) == (503, "unavailable")
    assert client.get("/state").json["ranked"]


def test_review_is_computed_once(client, monkeypatch):
    post(client, "/new", seed="review")
    state = post(client, "/moves", dirs=ROUND * 64)
    post(client, "/new")
    whole = review(client, state["id"])
    expected = players.review_of(played(ROUND * 64, seed="review"))
    assert whole["accuracy"] == expected.accuracy
    assert whole["turning_point"] == expected.turning_point
    assert whole["turning_point"] in [one["move"] for one in whole["mistakes"]]
    stored = msgspec.to_builtins(expected.mistakes)
    assert stored and as_released(whole["mistakes"], stored) == stored
    assert {one["move"] for one in whole["mistakes"]} <= {move for move, _ in whole["chart"]}
    monkeypatch.setattr(slow_reading, "run", None)
    assert review(client, state["id"]) == whole


@sqlite_only
def test_review_that_an_earlier_release_left_half_done_is_done_again(client, database):
    post(client, "/new", seed="review")
    state = finish(client)
    whole = review(client, state["id"])
    half = {"moves": state["moves"], "coach": 3, "usual_score": 1000, "seen": 40, "judged": 40}
    with database.transaction() as connection:
        connection.execute(tables.reviews.update(), {"data": json.dumps(half).encode()})
    assert review(client, state["id"]) == whole and (whole["done"], whole["progress"]) == (True, 1)


def test_only_own_finished_4x4_games_are_reviewed(app, client):
    path = f"/games/{post(client, '/new')['id']}/review"
    assert refusal(client.get(path)) == (409, "not_possible")
    finish(client)
    stranger = app.test_client()
    assert refusal(stranger.get(path)) == (404, "not_found")
    post(stranger, "/new")
    assert refusal(stranger.get(path)) == (404, "not_found")
    assert refusal(client.get("/games/%00/review")) == (404, "not_found")
    post(client, "/new", size=3)
    assert refusal(client.get(f"/games/{finish(client)['id']}/review")) == (409, "not_possible")


def test_playing_on_after_a_review_counts_as_help_and_gets_a_new_review(client):
    post(client, "/new")
    state = finish(client)
    review(client, state["id"])
    assert client.get("/state").json == state
    for _ in range(20):
        assert post(client, "/undo")["hinted"]
    post(client, "/moves", dirs=["up", "right"] * 3)
    later = finish(client)
    assert review(client, later["id"])["moves"] == later["moves"] != state["moves"]
    assert review(client, state["id"])["moves"] == state["moves"]


@sqlite_only
@pytest.mark.parametrize(
    ("language", "reason"),
    [
        ("en", "Down keeps your 512 in its corner. Up pulls it out."),
        ("zh-CN", "向下能让 512 留在角落，向上会把它带出来。"),  # noqa: RUF001
    ],
)
def test_hint_for_a_person_keeps_the_corner_and_says_why(client, language, reason):
    post(client, "/new", board=grid("0 4 0 2 / 0 0 0 8 / 32 8 8 2 / 512 64 16 4"))
    hint = client.post("/hint", headers={"Accept-Language": language}).json["hint"]
    assert hint["suggested"] in ("left", "down") and hint["reason"] == reason


@sqlite_only
def test_review_names_the_moves_that_hints_would_on_the_players_own_scale(client):
    post(client, "/new", seed="review")
    state = finish(client)
    found = review(client, state["id"])
    assert found["coach"] == COACH and found["habit"] and len(found["mistakes"]) >= 3
    assert max(points for _, points in found["chart"]) < 5 * state["score"]
    assert found["chart"][-1][1] < 2 * state["score"]
    costs = [mistake["cost"] for mistake in found["mistakes"]]
    assert costs == sorted(costs, reverse=True) and costs[0] < state["score"]
    for mistake in found["mistakes"]:
        post(client, "/new", board=mistake["board"])
        hint = post(client, "/hint")["hint"]
        assert mistake["better"] == hint["suggested"] and mistake["played"] != hint["dir"]
        assert mistake["after"]["better"] == hint["after"][hint["suggested"]]
        assert "{{" not in mistake["reason"] and mistake["grade"]
