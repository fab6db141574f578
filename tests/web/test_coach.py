import msgspec

from game.coach import advice, model
from game.coach.review import Review
from game.play import coaching
from harness import players
from tests.grids import ABOUT_TO_LOSE, grid
from tests.playing import ROUND, finish, play, played, post, refusal, review


def test_hint_names_the_best_of_the_possible_directions(client):
    post(client, "/new", board=grid("4 2"))
    answer = post(client, "/hint")
    values = answer["hint"]["values"]
    assert (values["left"], values["up"], answer["moves"]) == (None, None, 0)
    assert values[answer["hint"]["dir"]] == max(values["right"], values["down"])
    assert post(client, "/hint") == answer


def test_hinted_game_is_unranked_and_stops_raising_best(client):
    post(client, "/new")
    best = play(client, 20)["best"]
    assert not post(client, "/hint")["ranked"]
    post(client, "/new")
    post(client, "/restore")
    state = play(client, 45)
    assert state["score"] > state["best"] == best and not state["ranked"]


def test_coach_sees_the_board_and_never_the_seed(client, monkeypatch):
    seen, hints = [], []

    def spy(*arguments):
        seen.append(arguments)
        return advice.advise.__wrapped__(*arguments)

    monkeypatch.setattr(coaching, "advise", spy)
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
    advice.advise.cache_clear()
    monkeypatch.setattr(model, "shipped", lambda: model.Model.load(tmp_path / "missing"))
    assert refusal(client.post("/hint")) == (503, "unavailable")
    assert client.get("/state").json["ranked"]


def test_review_comes_in_bounded_slices_and_is_computed_once(client, monkeypatch):
    monkeypatch.setattr(coaching, "_MOST_MOVES_A_SLICE", 40)
    post(client, "/new", seed="review")
    state = post(client, "/moves", dirs=ROUND * 64)
    post(client, "/new")
    first = client.get(f"/games/{state['id']}/review")
    assert first.status_code == 202 and 0 < first.json["progress"] <= 40 / state["moves"] + 0.001
    whole = review(client, state["id"])
    expected = players.review_of(played(ROUND * 64, seed="review"))
    assert whole["accuracy"] == expected.accuracy
    assert whole["mistakes"] == msgspec.to_builtins(expected.mistakes)
    assert {one["move"] for one in whole["mistakes"]} <= {move for move, _ in whole["chart"]}
    monkeypatch.setattr(Review, "add", None)
    assert review(client, state["id"]) == whole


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
    moves = finish(client)["moves"]
    assert review(client, state["id"])["moves"] == moves
