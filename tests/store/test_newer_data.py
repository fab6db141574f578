"""What a newer release wrote is left alone, and what an older one dealt still replays."""

import pytest
from sqlalchemy import select

from game import Game, Record
from game.engine import game as dealing
from game.engine import spawn
from game.store.tables import damaged, games, players, reviews
from tests.playing import finish, finished, play, post, refusal, review

NEWER = [
    (b'"type":"dealt"', b'"type":"tournament"'),
    (b'"origin":', b'"method":2,"origin":'),
    (b'"origin":', b'"facts":["timed"],"origin":'),
    (b'"spawn":"even"', b'"spawn":"harsh"'),
    (b'"origin":', b'"timed":true,"origin":'),
]


def stored(database, table):
    with database.connect() as connection:
        return connection.scalars(select(table.c.data)).all()


def store(database, table, data):
    with database.connect() as connection:
        connection.execute(table.update(), {"data": data})


@pytest.mark.parametrize(("old", "new"), NEWER)
def test_newer_player_gets_503_and_is_left_alone(client, database, old, new):
    post(client, "/new")
    state = play(client, 30)
    (ours,) = stored(database, players)
    store(database, players, theirs := ours.replace(old, new))
    for response in (client.get("/state"), client.post("/move/left"), client.post("/new")):
        assert refusal(response) == (503, "unavailable")
        assert "Set-Cookie" not in response.headers
    assert (stored(database, players), stored(database, damaged)) == ([theirs], [])
    store(database, players, ours)
    assert client.get("/state").json == state


@pytest.mark.parametrize(("old", "new"), NEWER)
def test_newer_game_is_not_left_out_of_the_history(client, database, old, new):
    finished(client, size=3)
    post(client, "/new")
    store(database, games, stored(database, games)[0].replace(old, new))
    assert refusal(client.get("/games")) == (503, "unavailable")


def test_newer_review_is_not_overwritten(client, database):
    game_id = finished(client, seed="short")["id"]
    review(client, game_id)
    store(database, reviews, theirs := b'{"mood":1,' + stored(database, reviews)[0][1:])
    assert refusal(client.get(f"/games/{game_id}/review")) == (503, "unavailable")
    assert stored(database, reviews) == [theirs]


def test_each_game_replays_by_the_spawn_method_that_dealt_it(client, monkeypatch):
    def second_method(powers, rule, seed, number):
        return spawn.add_tile(powers, rule, f"second {seed}", number)

    old_id = post(client, "/new", size=3)["id"]
    old_board = play(client, 6)["board"]
    old_game, _ = Game.new(seed="same").move("left")
    monkeypatch.setitem(spawn.METHODS, 2, second_method)
    monkeypatch.setattr(dealing, "VERSION", 2)
    monkeypatch.setattr("game.slow.run", lambda job, *given: job(*given))  # only we know method 2

    new_game, _ = Game.new(seed="same").move("down")
    assert Game.new(seed="same").board != Game.replay(Record(old_game.rules, "same")).board
    for game in (old_game, new_game):
        assert Game.replay(Record.from_json(game.record.to_json())) == game

    new_id = finished(client, size=3)["id"]
    assert client.get(f"/games/{old_id}/replay").json["frames"][6]["board"] == old_board
    post(client, "/restore", id=old_id)
    finish(client)
    for game_id in (old_id, new_id):
        post(client, f"/games/{game_id}/submit", name="Me")  # which replays it from its seed
