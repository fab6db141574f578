"""Nothing done after a game has ended takes its ranked result away, or counts it twice."""

import json

import pytest
from sqlalchemy import select

from game import Game, Record
from game.play import lines
from game.store.tables import chunks
from tests.grids import grid
from tests.playing import ROUND, finish, finished, play, post, refusal, review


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
        assert set(connection.scalars(select(chunks.c.line))) <= {ended["id"]}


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


def totals(client):
    return client.get("/games").json["totals"]["games"]


def undone_ending(client):
    """A ranked game's id, and that of its ending, once the last move has been taken back."""
    ended = finished(client)
    return ended["id"], post(client, "/undo")["continues"]


@pytest.mark.parametrize("publish", [None, "share", "submit"])
def test_every_id_resolves_after_the_lines_are_one_again(client, publish):
    ids = undone_ending(client)
    if publish:
        post(client, f"/games/{ids[1]}/{publish}", name="Me")
    score = post(client, "/redo")["score"]
    post(client, "/new")
    assert [client.get(f"/games/{one}").json["score"] for one in ids] == [score, score]
    assert totals(client) == len(client.get("/games").json["games"]) == 1


@pytest.mark.parametrize("events", [["review"], ["/hint", "/redo", "/undo"], ["share"]])
def test_help_or_a_share_after_the_undo_stops_the_game_raising_best(client, events):
    _, ending = undone_ending(client)
    for event in events:
        if event == "review":
            review(client, ending)
        else:
            post(client, f"/games/{ending}/share" if event == "share" else event)
    state = client.get("/state").json
    assert (state["counts_for_best"], state["hinted"]) == (False, events != ["share"])
    assert client.get(f"/games/{ending}").json["ranked"]


def test_own_replay_of_the_ending_shows_the_seed_and_costs_nothing(client):
    _, ending = undone_ending(client)
    assert client.get(f"/games/{ending}/replay").json["seed"]
    assert client.get("/state").json["counts_for_best"]


def test_ending_is_submitted_under_the_first_id_after_going_back_and_forth(client):
    first, ending = undone_ending(client)
    post(client, "/restore", id=ending)
    post(client, "/undo")
    post(client, "/restore", id=first)
    assert post(client, f"/games/{first}/submit", name="Me")["listed"]
    assert (totals(client), len(client.get("/games").json["games"])) == (1, 2)


def test_lines_share_the_moves_that_they_have_in_common(client, database):
    ended = finished(client, size=5)
    post(client, f"/games/{ended['id']}/share")
    for _ in range(3):
        post(client, "/restore", id=ended["id"])
        for _ in range(70):
            post(client, "/undo")
    with database.connect() as connection:
        assert set(connection.scalars(select(chunks.c.line))) == {ended["id"]}
    for _ in range(70):
        state = post(client, "/redo")
    assert (state["id"], state["board"]) == (ended["id"], ended["board"])


def test_line_past_the_most_is_refused_and_nothing_is_lost(client, monkeypatch):
    monkeypatch.setattr(lines, "MOST_LINES", 2)
    ended = finished(client, size=5)
    later = play_on_differently(client, ended)
    restored = post(client, "/restore", id=later["continues"])
    response = client.post("/undo")
    assert refusal(response) == (409, "not_possible") and "2 ways" in response.json["message"]
    assert client.get("/state").json == restored
    assert post(client, "/restore")["board"] == later["board"]


def test_equal_lines_are_one(client):
    ended = finished(client)
    post(client, f"/games/{ended['id']}/share")
    for _ in range(3):
        post(client, "/undo")
        post(client, f"/move/{post(client, '/undo')['undone']['dir']}")
        post(client, "/restore", id=ended["id"])
    assert len(client.get("/games").json["games"]) == 2


def test_result_that_was_removed_stays_removed_after_undo_and_redo(app, client):
    link = post(client, f"/games/{finished(client, size=3)['id']}/share")["url"]
    friend = app.test_client()
    post(friend, f"{link}/challenge")
    path = f"/games/{finish(friend)['id']}/result"
    (result,) = post(friend, path, name="Rude")["results"]
    post(client, f"{link}/results/{result['id']}/remove")
    assert post(friend, "/undo")["continues"] is None
    post(friend, "/redo")
    assert post(friend, path, name="Rude")["results"] == []
