"""Short ways to download and open files through the API."""

import json

from tests.playing import played, random_keys


def bots_game(seed="bot", keys=2000, **start):
    return played(random_keys(keys), seed=seed, **start)


def as_list(*games):
    return {"games": [{"record": json.loads(game.record.to_json())} for game in games]}


def download(client):
    return client.get("/export", buffered=True).json


def add(client, file):
    response = client.post("/import", data=json.dumps(file) if isinstance(file, dict) else file)
    assert response.status_code == 200, response.json
    return response.json


def counts(answer):
    return tuple(answer[name] for name in ("added", "known", "secret"))


def listed(client):
    return client.get("/games").json["games"]
