import json

import pytest

from tests.grids import grid
from tests.playing import post, refusal, sqlite_only

DEEP = "[" * 30_000 + "]" * 30_000


@sqlite_only  # these are refused before the store is asked to write
@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/new", "{", "JSON"),
        ("/new", "size=5", "JSON"),
        ("/new", b'{"seed": "\xff"}', "UTF-8"),
        ("/new", '{"seed": "\\ud800"}', "JSON"),
        ("/new", '{"size": NaN}', "JSON"),
        ("/new", "[]", "object"),
        ("/new", "null", "object"),
        pytest.param("/new", DEEP, "object", id="deep"),
        pytest.param("/new", f'{{"board": {DEEP}}}', "board", id="deep board"),
        pytest.param("/new", f'{{"size": {"9" * 9000}}}', "size", id="long number"),
        ("/new", {"score": 99999}, "score"),
        *(("/new", {"size": size}, "size") for size in (2, 9, "4", 4.5, True, None, 10**30)),
        *(("/new", {"spawn": spawn}, "spawn") for spawn in ("odd", 1, [])),
        *(("/new", {"seed": seed}, "seed") for seed in (5, {}, "x" * 257)),
        *(
            ("/new", {"board": board}, "board")
            for board in ([], "2", [[2]], grid("3"), grid("0"), grid("2097152"), [[True] * 3] * 3)
        ),
        ("/new", {"board": grid("2"), "size": 5}, "size"),
        ("/new", {"board": grid("2"), "seed": "x"}, "seed"),
        *(("/new", {"daily": True, **more}, "daily") for more in ({"seed": "x"}, {"size": 5})),
        ("/new", {"daily": "yes"}, "daily"),
        ("/restore", {"id": 5}, "id"),
        ("/games/any/submit", {}, "name"),
        ("/games/any/submit", {"name": "Me", "score": 99999}, "score"),
        ("/forget", {"sure": True}, "sure"),
        *(("/move/left", {"rev": rev}, "rev") for rev in ("1", -1, 1.5, True)),
        ("/move/left", {"score": 99999}, "score"),
        ("/moves", {}, "dirs"),
        *(("/moves", {"dirs": dirs}, "dirs") for dirs in ([], "left", [1], ["left"] * 257)),
        ("/moves", {"dirs": ["left"], "extend": 1}, "extend"),
    ],
)
def test_bad_body_is_named_and_changes_nothing(client, path, body, named):
    before = post(client, "/new")
    response = client.post(path, data=json.dumps(body) if isinstance(body, dict) else body)
    assert refusal(response) == (400, "bad_request")
    assert named in response.json["message"]
    assert client.get("/state").json == before


def test_bad_direction_spoils_its_whole_batch(client):
    before = post(client, "/new")
    for response in (
        client.post("/move/sideways"),
        client.post("/moves", json={"dirs": ["left", "right", "sideways"]}),
    ):
        assert refusal(response) == (400, "bad_direction")
        assert "sideways" in response.json["message"]
    assert client.get("/state").json == before


@pytest.mark.parametrize("path", ["/new", "/move/left", "/moves", "/undo", "/redo", "/restore"])
def test_get_never_changes_a_game(client, path):
    before = post(client, "/new")
    response = client.get(path)
    assert refusal(response) == (405, "method_not_allowed")
    assert "POST" in response.headers["Allow"]
    assert client.get("/state").json == before


def test_without_a_game_the_error_says_how_to_start(client):
    for response in (client.get("/state"), client.post("/move/left")):
        assert refusal(response) == (404, "no_game")
        assert "/new" in response.json["message"]


@pytest.mark.parametrize("path", ["/nowhere", "/move/", "/move//left", "/static/x/../../app.py"])
def test_unknown_address_is_json_too(client, path):
    assert refusal(client.get(path)) == (404, "not_found")


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", None])
def test_body_is_json_whatever_its_type_says(client, kind):
    response = client.post("/new", data=b'\xef\xbb\xbf{"size": 5}\r\n', content_type=kind)
    assert response.json["rules"]["size"] == 5


@sqlite_only
@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("/games?page=0", "page"),
        ("/games/any/replay?start=x", "start"),
        ("/leaderboard?size=9", "size"),
        ("/leaderboard?spawn=odd", "spawn"),
        ("/leaderboard?daily=2030-02-30", "daily"),
        ("/leaderboard?daily=2030-02-01&size=5", "daily"),
        ("/leaderboard?sise=4", "sise"),
    ],
)
def test_bad_query_is_named(client, path, named):
    response = client.get(path)
    assert refusal(response) == (400, "bad_request")
    assert named in response.json["message"]
