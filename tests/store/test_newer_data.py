"""What a newer release wrote is left alone."""

import pytest
from sqlalchemy import select

from game.store.tables import damaged, games, players, reviews
from tests.playing import finished, play, post, refusal, review

NEWER = [
    (b'"origin":"server"', b'"origin":"tournament"'),
    (b'"origin":', b'"marks":["timed"],"origin":'),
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
