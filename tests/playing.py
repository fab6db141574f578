"""Short ways to play through the API."""

import random
from itertools import cycle, islice

import pytest

from game import Game

ROUND = ["left", "down", "right", "up"]

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def post(client, path, key=None, **fields):
    """The answer to a request that must succeed."""
    response = client.post(path, json=fields, headers={"Idempotency-Key": key} if key else {})
    assert response.status_code == 200, response.json
    return response.json


def use_key(client, key):
    """The answer to joining the player whose key this is."""
    response = client.post("/join", json={"key": key})
    assert response.status_code == 200, response.json
    return response.json


def join(joiner, owner):
    return use_key(joiner, post(owner, "/link")["key"])


def refusal(response):
    return response.status_code, response.json["error"]


def state_of(answer):
    extras = ("moved", "steps", "undone", "hint")
    return {name: value for name, value in answer.items() if name not in extras}


def play(client, moves):
    """Go round the directions until the game has this many moves or is over."""
    state = client.get("/state").json
    while state["moves"] < moves and not state["over"]:
        first = [next(way for way in ROUND if state["next"][way])]
        rest = islice(cycle(ROUND), min(moves - state["moves"], 256) - 1)
        state = post(client, "/moves", dirs=[*first, *rest])
    return state_of(state)


def finish(client):
    return play(client, 100_000)


def random_keys(count, seed=0):
    return random.Random(seed).choices(ROUND, k=count)


def played(keys, **start):
    """The engine's game after these keys."""
    game = Game.new(**start)
    for key in keys:
        game, _ = game.move(key)
    return game


def review(client, game_id):
    response = client.get(f"/games/{game_id}/review")
    assert response.status_code == 200, response.json
    return response.json


def finished(client, **start):
    post(client, "/new", **start)
    return finish(client)
