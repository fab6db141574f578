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


def submit(client, state, name="Me", **headers):
    return client.post(f"/games/{state['id']}/submit", json={"name": name}, headers=headers)


def keys_to_win(client, ended, back):
    """From so many moves before a 3x3 ending, found by a beam search of the seed that it shows."""
    replay = client.get(f"/games/{ended['id']}/replay").json
    game = Game.new(size=3, seed=replay["seed"])
    for frame in replay["frames"][1 : ended["moves"] - back + 1]:
        game, _ = game.move(frame["step"]["dir"])
    assert game.moves == ended["moves"] - back
    beam = [(game, [])]
    while not beam[0][0].won:
        reached = {
            after.board: (after, [*keys, way])
            for game, keys in beam
            for way in ROUND
            if (after := game.move(way)[0]).moves > game.moves
        }
        beam = sorted(reached.values(), key=lambda one: -one[0].score)[:100]
    return beam[0][1]


def practise(client, game_id, key=None, **position):
    return post(client, "/new", key, **{"from": {"id": game_id, **position}})
