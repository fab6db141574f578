"""No rule about cookies stops a player from consulting the coach, but the moves give it away."""

import pytest

from game import Board, Spawn
from game.coach.teaching import suggest
from tests.playing import finish, finished, play, post, refusal, sqlite_only, submit

pytestmark = sqlite_only

REFUSED = (409, "like_the_coach")


def follow(client, advice, moves):
    """Play so many advised moves, or to the end. Gives their directions."""
    state, ways = client.get("/state").json, []
    while len(ways) < moves and not state["over"]:
        ways.append(advice(state))
        state = post(client, f"/move/{ways[-1]}")
    return ways


def hinted(state):
    return suggest(Board.from_rows(state["board"]), Spawn(state["rules"]["spawn"])).direction


def test_game_played_by_analysing_each_board_is_refused_and_loses_nothing(client):
    post(client, "/new", size=3)
    follow(client, lambda state: post(client, "/analyse", board=state["board"])["hint"]["dir"], 90)
    ended = finish(client)
    assert client.get("/leaderboard?size=3").json["offer"]

    answers = [submit(client, ended, **{"Idempotency-Key": key}) for key in "aab"]
    assert [refusal(answer) for answer in answers] == [REFUSED] * 3
    assert "counts for your Best" in answers[0].json["message"]
    assert client.get("/leaderboard?size=3").json == {"entries": [], "own": None}
    assert client.get("/state").json == ended | {"submittable": False}
    assert (ended["standing"], ended["best"]) == ("ranked", ended["score"])
    standing = client.get(f"/games/{ended['id']}/standing").json
    assert standing["like_the_coach"]
    assert not (standing["listed"] or standing["game"]["shared"])

    honest = finished(client, size=3)
    assert client.get("/leaderboard?size=3").json["offer"]["game"]["id"] == honest["id"]
    assert submit(client, honest).json["listed"]


def test_daily_board_replayed_after_deleting_ones_data_is_refused(client):
    day = post(client, "/new", daily=True)["daily"]
    ways = follow(client, lambda _: post(client, "/hint")["hint"]["dir"], 150)
    post(client, "/forget")
    post(client, "/new", daily=True)
    post(client, "/moves", dirs=ways)
    assert refusal(submit(client, finish(client))) == REFUSED
    assert client.get(f"/leaderboard?daily={day}").json["entries"] == []


def test_stretch_in_the_middle_of_a_large_board_is_refused(client):
    post(client, "/new", size=5, spawn="classic")
    play(client, 100)
    follow(client, hinted, 110)
    assert refusal(submit(client, finish(client))) == REFUSED


@pytest.mark.parametrize("size", [3, 4])
def test_ordinary_play_is_listed_though_it_agrees_for_a_while(client, size):
    post(client, "/new", size=size)
    follow(client, hinted, 20)
    ended = finish(client)
    assert submit(client, ended).json["listed"]
    assert not client.get(f"/games/{ended['id']}/standing").json["like_the_coach"]


def test_friends_table_marks_the_coachs_play_as_hinted(app, client):
    link = post(client, f"/games/{finished(client, size=3)['id']}/share")["url"]
    friend = app.test_client()
    post(friend, f"{link}/challenge")
    follow(friend, hinted, 90)
    ended = finish(friend)
    (result,) = post(friend, f"/games/{ended['id']}/result", name="Friend")["results"]
    assert result["hinted"] and not friend.get("/state").json["hinted"]
