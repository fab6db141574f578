"""Nothing done after a game has ended takes its ranked result away, or counts it twice."""

import json

import pytest
from sqlalchemy import select

from game import Game, Record
from game.store.tables import chunks
from tests.grids import grid
from tests.playing import ROUND, finish, finished, play, post, review


def play_on_differently(client, ended):
    """Take back more than a chunk of moves, and reach another end."""
    for _ in range(min(70, ended["moves"])):
        post(client, "/undo")
    for way in ROUND:
        if post(client, f"/move/{way}")["moved"]:
            post(client, "/moves", dirs=["up", "right", "up", "left"] * 4)
    state = finish(client)
    assert state["board"] != ended["board"]
    return state


@pytest.mark.parametrize("start", [{}, {"daily": True}])
@pytest.mark.parametrize("by_hand", [False, True])
def test_undo_and_redo_leave_the_ranked_game_as_it_was(client, database, start, by_hand):
    ended = finished(client, **start)
    reviewed, before = review(client, ended["id"]), client.get("/export").json
    undone = post(client, "/undo")
    assert (undone["id"], undone["ranked"]) == (ended["id"], False)
    again = post(client, f"/move/{undone['undone']['dir']}" if by_hand else "/redo")
    assert (again["id"], again["ranked"], again["continues"]) == (ended["id"], True, None)
    assert client.get("/export").json == before
    assert client.get(f"/games/{ended['id']}/review").json == reviewed
    assert post(client, f"/games/{ended['id']}/submit", name="Me")["score"] == ended["score"]
    with database.connect() as connection:
        assert set(connection.scalars(select(chunks.c.game_id))) <= {ended["id"]}


def test_ending_can_be_submitted_after_playing_on(client):
    ended = finished(client, size=5)
    later = play_on_differently(client, ended)
    assert (later["id"], later["ranked"]) == (ended["id"], False)
    assert post(client, f"/games/{ended['id']}/submit", name="Me")["score"] == ended["score"]
    history = client.get("/games").json
    assert [(game["id"], game["ranked"]) for game in history["games"]] == [
        (ended["id"], False),
        (later["continues"], True),
    ]
    assert (history["totals"]["games"], history["totals"]["moves"]) == (1, later["moves"])
    assert history["improvement"][0]["scores"] == [ended["score"]]
    for game, state in zip(client.get("/export").json["games"], (later, ended), strict=True):
        record = Record.from_json(json.dumps(game["record"]))
        assert Game.replay(record).board.rows == state["board"]


def test_daily_attempt_is_still_the_ending_after_playing_on(client):
    ended = finished(client, daily=True)
    play_on_differently(client, ended)
    attempt = client.get("/daily").json["game"]
    assert (attempt["score"], attempt["submittable"]) == (ended["score"], True)
    assert post(client, "/new", daily=True)["board"] == ended["board"]


@pytest.mark.parametrize("publish", ["share", "submit"])
def test_game_that_goes_on_after_sharing_counts_once(client, publish):
    ended = finished(client, daily=True)
    post(client, f"/games/{ended['id']}/{publish}", name="Me")
    before = client.get("/games").json
    post(client, "/undo")
    assert client.get("/games").json == before
    assert post(client, "/redo")["id"] == ended["id"]
    play_on_differently(client, ended)
    after = client.get("/games").json
    assert after["totals"] == before["totals"]
    assert [game["daily"] for game in after["games"]] == [None, ended["daily"]]


def test_given_goal_tile_is_no_win(client):
    post(client, "/new", board=grid("2048 1024 1024"))
    assert play(client, 1)["score"] == 2048
    history = client.get("/games").json
    assert (history["totals"]["won"], history["games"][0]["won"]) == (0, False)
