import pytest

from tests.playing import play, played, post, random_keys, refusal


def test_old_rev_is_stale_and_brings_the_state(client):
    old = post(client, "/new")
    now = play(client, 1)
    for path in ("/move/left", "/new", "/undo", "/redo", "/restore"):
        response = client.post(path, json={"rev": old["rev"]})
        assert refusal(response) == (409, "stale")
        assert response.json["state"] == now == client.get("/state").json


@pytest.mark.parametrize(
    ("path", "body"),
    [("/new", {}), ("/undo", {}), ("/move/down", {}), ("/moves", {"dirs": random_keys(256)})],
)
def test_repeat_gets_the_same_answer_and_changes_nothing(client, path, body):
    post(client, "/new", size=8, seed="repeat")
    rev = play(client, 200)["rev"]
    first = post(client, path, key="once", rev=rev, **body)
    assert post(client, path, key="once", rev=rev, **body) == first
    assert client.get("/state").json["rev"] == rev + 1


def test_key_cannot_serve_two_requests(client):
    post(client, "/new", size=8, seed="repeat")
    rev = post(client, "/moves", key="once", dirs=["left", "right"])["rev"]
    for body in ({"dirs": ["left", "right", "up"]}, {"dirs": ["up"] * 3, "extend": True}):
        response = client.post("/moves", json=body, headers={"Idempotency-Key": "once"})
        assert refusal(response) == (400, "bad_request")
    assert client.get("/state").json["rev"] == rev


@pytest.mark.parametrize("arrived", [[], [3], [3, 6], [3, 9]])
def test_extended_request_plays_each_direction_once(client, arrived):
    keys = random_keys(9)
    rev = post(client, "/new", seed="extend")["rev"]
    for count in [*arrived, 9]:
        state = post(client, "/moves", key="k", rev=rev, dirs=keys[:count], extend=count > 3)
    game = played(keys, seed="extend")
    assert (state["board"], len(state["steps"])) == (game.board.rows, game.moves)
