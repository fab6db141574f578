"""An undo from a ranked or public ending goes on in a copy. The two count as one game."""

import pytest
from sqlalchemy import select

from game import Game, Record
from game.store import chunks, tables
from game.store.documents.game import CHUNK
from tests.grids import grid
from tests.playing import ROUND, finish, finished, play, post, review

pytestmark = pytest.mark.usefixtures("remembered_reviews")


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


def replayed_boards(client):
    records = (
        Record.from_fields(one["record"])
        for one in client.get("/export", buffered=True).json["games"]
    )
    return sorted(Game.replay(record).board.rows for record in records)


@pytest.mark.parametrize(("start", "by_hand"), [({}, False), ({"daily": True}, True)])
def test_undo_and_redo_leave_the_ranked_game_as_it_was(client, start, by_hand):
    ended = finished(client, **start)
    reviewed, before = review(client, ended["id"]), client.get("/export", buffered=True).json
    undone = post(client, "/undo")
    assert undone["id"] != ended["id"] == undone["continues"] == undone["game_id"]
    assert undone["standing"] == "casual"
    again = post(client, f"/move/{undone['undone']['dir']}" if by_hand else "/redo")
    assert (again["id"], again["ranked"], again["continues"]) == (ended["id"], True, None)
    assert client.get("/export", buffered=True).json == before
    assert client.get(f"/games/{ended['id']}/review").json == reviewed
    assert post(client, f"/games/{ended['id']}/submit", name="Me")["score"] == ended["score"]


def test_any_other_ending_is_just_taken_back(client):
    ended = finished(client, size=3, seed="mine")
    assert post(client, "/undo")["id"] == ended["id"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_repeat_into_a_copy_or_out_of_it_gets_the_same_answer(client, by_hand):
    rev = finished(client)["rev"]
    undone = post(client, "/undo", key="in", rev=rev)
    assert post(client, "/undo", key="in", rev=rev) == undone
    path = f"/move/{undone['undone']['dir']}" if by_hand else "/redo"
    assert post(client, path, key="out", rev=rev + 1) == post(client, path, key="out", rev=rev + 1)


@pytest.mark.parametrize("under", ["id", "continues"])
def test_ending_can_be_submitted_after_playing_on(client, under):
    ended = finished(client, size=5)
    later = play_on_differently(client, ended)
    assert post(client, f"/games/{later[under]}/submit", name="Me")["score"] == ended["score"]
    history = client.get("/games").json
    assert [(game["id"], game["ranked"]) for game in history["games"]] == [
        (later["id"], False),
        (ended["id"], True),
    ]
    assert history["totals"]["games"] == 1
    assert history["totals"]["moves"] == later["moves"] + 70
    assert history["improvement"][0]["scores"] == [max(ended["score"], later["score"])]
    assert replayed_boards(client) == sorted([later["board"], ended["board"]])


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
    assert after["totals"]["games"] == 1
    assert [game["daily"] for game in after["games"]] == [None, ended["daily"]]


def test_given_goal_tile_is_no_win(client):
    post(client, "/new", board=grid("2048 1024 1024"))
    assert play(client, 1)["score"] == 2048
    history = client.get("/games").json
    assert (history["totals"]["won"], history["games"][0]["won"]) == (0, False)


def test_copy_with_no_move_of_its_own_is_used_again_as_it_is(client, database, monkeypatch):
    ended = finished(client, size=5)
    copy_id = post(client, "/undo")["id"]
    post(client, "/hint")
    monkeypatch.delattr(chunks, "copy")
    for _ in range(2):
        post(client, "/restore", id=ended["id"])
        for _ in range(70):
            state = post(client, "/undo")
        assert (state["id"], state["moves"], state["hinted"]) == (
            copy_id,
            ended["moves"] - 70,
            True,
        )
    for _ in range(70):
        state = post(client, "/redo")
    assert (state["id"], state["board"], state["ranked"]) == (ended["id"], ended["board"], True)
    assert len(client.get("/games").json["games"]) == 1
    assert len(database.read(select(tables.games))) == 2


def test_ending_that_redo_brings_back_is_no_longer_on_offer(client):
    ended = finished(client, size=3)
    copy_id = post(client, "/undo")["id"]
    post(client, "/restore", id=ended["id"])
    assert post(client, "/restore", id=copy_id)["worth_restoring"]["id"] == ended["id"]
    assert post(client, "/redo")["worth_restoring"] is None


@pytest.mark.parametrize(("seed", "beyond"), [("1371", -1), ("389", 0), ("1335", 1)])
def test_copy_is_whole_wherever_in_a_chunk_the_game_ended(client, seed, beyond):
    game, keys, moves = Game.new(seed=seed), [], 2 * CHUNK + beyond
    while not game.over:
        keys.append(game.board.directions[0])
        game, _ = game.move(keys[-1])
    assert game.moves == moves
    post(client, "/new", seed=seed)
    ended = post(client, "/moves", dirs=keys)
    post(client, f"/games/{ended['id']}/share")
    for path in ("/undo", "/redo", "/undo", "/undo", "/undo", "/redo", "/undo"):
        state = post(client, path)
    assert state["moves"] == moves - 3
    post(client, "/move/" + keys[-3])
    again = post(client, "/moves", dirs=keys[-2:])
    assert again["id"] != ended["id"]
    assert replayed_boards(client) == [ended["board"]] * 2


def test_result_that_was_removed_stays_removed_after_undo_and_redo(app, client):
    link = post(client, f"/games/{finished(client, size=3)['id']}/share")["url"]
    friend = app.test_client()
    post(friend, f"{link}/challenge")
    path = f"/games/{finish(friend)['id']}/result"
    (result,) = post(friend, path, name="Rude")["results"]
    post(client, f"{link}/results/{result['id']}/remove")
    post(friend, "/undo")
    assert (
        post(friend, f"/games/{post(friend, '/redo')['id']}/result", name="Rude")["results"] == []
    )
