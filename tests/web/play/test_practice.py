"""A practice copy of a position, in which the coach or the player can try things out."""

import pytest

from game import Game, Record
from tests.grids import ABOUT_TO_LOSE
from tests.playing import ROUND, finish, finished, play, post, practise, refusal


def frame(client, game_id, move):
    return client.get(f"/games/{game_id}/replay?start={move}").json["frames"][0]


def test_players_own_game_waits_and_the_copy_earns_nothing(client):
    post(client, "/new")
    mine = play(client, 20)
    copy = practise(client, mine["id"])
    assert (copy["board"], copy["score"], copy["moves"]) == (mine["board"], mine["score"], 20)
    assert (copy["standing"], copy["continues"]) == ("practice", mine["id"])
    assert finish(client)["best"] == mine["score"]
    history = client.get("/games").json
    assert (history["totals"]["games"], history["improvement"]) == (1, [])
    back = post(client, "/restore", id=copy["continues"])
    assert (back["board"], back["unranked_because"]) == (mine["board"], "coach")
    assert (back := finish(client))["best"] == back["score"]


def test_copy_shows_none_of_the_tiles_to_come(client):
    post(client, "/new", size=8)
    mine = play(client, 5)
    practise(client, mine["id"])
    tried = post(client, "/moves", dirs=ROUND * 5)
    post(client, "/restore", id=mine["id"])
    assert post(client, "/moves", dirs=ROUND * 5)["board"] != tried["board"]


@pytest.mark.parametrize("moves", [0, 63, 64, 65, 128])
def test_copy_of_any_position_has_the_moves_before_it(client, moves):
    ended = finished(client, size=5)
    copy = practise(client, ended["id"], moves=moves)
    assert copy["board"] == frame(client, ended["id"], moves)["board"]
    if moves:
        assert post(client, "/undo")["board"] == frame(client, ended["id"], moves - 1)["board"]
        assert post(client, "/redo")["board"] == copy["board"]
        post(client, "/undo")
    later = play(client, moves + 70)
    (its,) = (
        one for one in client.get("/export", buffered=True).json["games"] if one["id"] == copy["id"]
    )
    assert Game.replay(Record.from_fields(its["record"])).board.rows == later["board"]
    assert client.get(f"/games/{ended['id']}").json["submittable"]


def test_copy_is_unlisted_and_used_again_until_it_has_a_move(client):
    game_id = finished(client, size=3)["id"]
    first = practise(client, game_id, key="k", moves=4)
    assert practise(client, game_id, key="k", moves=4) == first
    assert practise(client, game_id, moves=5)["id"] != first["id"]
    assert practise(client, game_id, moves=4)["id"] == first["id"]
    assert len(client.get("/games").json["games"]) == 1
    play(client, 5)
    assert practise(client, game_id, moves=4)["id"] != first["id"]
    assert len(client.get("/games").json["games"]) == 2


def test_copy_that_an_undo_made_is_not_taken_for_a_practice_copy(client):
    ended = finished(client, size=3, seed="mine")
    post(client, f"/games/{ended['id']}/share")
    undone = post(client, "/undo")
    assert practise(client, ended["id"], moves=undone["moves"])["id"] != undone["id"]


def test_links_table_marks_a_challenge_that_was_tried_out_in_a_copy(app, client):
    link = post(client, f"/games/{finished(client, size=3)['id']}/share")["url"]
    friend = app.test_client()
    attempt = post(friend, f"{link}/challenge")
    assert practise(friend, attempt["id"])["challenge"] is None
    post(friend, "/restore", id=attempt["id"])
    (result,) = post(friend, f"/games/{finish(friend)['id']}/result", name="Me")["results"]
    assert result["hinted"]


def test_only_an_own_position_with_a_move_left_is_copied(app, client):
    theirs, ended = finished(app.test_client(), size=3), finished(client, board=ABOUT_TO_LOSE)
    for source, expected in (
        ({"id": theirs["id"], "moves": 0}, (404, "not_found")),
        ({"id": ended["id"]}, (409, "not_possible")),
        ({"id": ended["id"], "moves": 10**30}, (409, "not_possible")),
        ({"id": ended["id"], "moves": -1}, (400, "bad_request")),
    ):
        assert refusal(client.post("/new", json={"from": source})) == expected
    assert client.get("/state").json == ended


def test_start_from_a_practice_copy_offers_the_players_own_game_back(client):
    post(client, "/new", size=5)
    own = play(client, 20)
    post(client, "/new", **{"from": {"id": own["id"]}})
    play(client, 60)
    assert post(client, "/new")["worth_restoring"]["id"] == own["id"]
