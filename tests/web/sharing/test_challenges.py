from itertools import permutations
from unittest.mock import patch

import pytest

from game.cli import main
from game.store.leaderboard import entries
from tests.grids import ABOUT_TO_LOSE
from tests.playing import ROUND, finish, finished, join, played, post, refusal

START = {"seed": "challenge", "size": 3}
#: Orders of keys that end that game, from the lowest score to the highest.
WORST, *_, GOOD, BEST = sorted(
    permutations(ROUND), key=lambda order: played(order * 128, **START).score
)


@pytest.fixture
def link(client):
    ended = finished(client, size=3, spawn="classic")
    return post(client, f"/games/{ended['id']}/share", name=" Hostess ")["url"]


def take_up(app, link, name, opening=()):
    friend = app.test_client()
    post(friend, f"{link}/challenge")
    for path in opening:
        friend.post(path)
    return friend, friend.post(f"/games/{finish(friend)['id']}/result", json={"name": name})


@pytest.fixture
def known_link(client):
    """Of the game that `START` deals, with a score between those of `WORST` and `GOOD`."""
    post(client, "/new", **START)
    return post(client, f"/games/{post(client, '/moves', dirs=ROUND * 64)['id']}/share")["url"]


def attempt(friend, link, order, rounds=64):
    post(friend, f"{link}/challenge")
    return post(friend, "/moves", dirs=order * rounds)["id"]


def standing(friend, link):
    """The ids of the latest attempt, the best, and the one to send."""
    table = friend.get(f"{link}/results").json
    (listed,) = friend.get("/challenges").json["played"]
    assert (listed["game"], listed["best"]) == (table["attempt"], table["best"])
    return table["attempt"]["id"], table["best"] and table["best"]["id"], table["to_send"]


def names(client, link):
    return [result["name"] for result in client.get(f"{link}/results").json["results"]]


@pytest.mark.parametrize("start", [{"size": 3, "spawn": "classic"}, {"board": ABOUT_TO_LOSE}])
def test_challenge_is_the_same_game_with_its_score_as_the_target(app, client, start):
    ended, friend = finished(client, **start), app.test_client()
    link = post(client, f"/games/{ended['id']}/share")["url"]
    begun = post(friend, f"{link}/challenge", key="once")
    assert post(friend, f"{link}/challenge", key="once") == begun
    assert begun["challenge"] == {"token": link.rpartition("/")[2], "score": ended["score"]}
    assert not begun["ranked"] and not begun["counts_for_best"]
    assert finish(friend)["board"] == ended["board"]
    table = post(friend, f"/games/{begun['id']}/result", name="<b>Twin")
    assert (table["name"], table["score"], table["seed_known"]) == (None, ended["score"], True)
    (result,) = table["results"]
    assert (result["name"], result["score"], result["own"]) == ("<b>Twin", ended["score"], True)


def test_results_are_in_order_and_mark_undo_and_hints(app, client, link):
    take_up(app, link, "Plain")
    take_up(app, link, "Undo", ["/move/up", "/move/down", "/undo"])
    take_up(app, link, "Hint", ["/hint", "/move/right"])
    table = client.get(f"{link}/results").json
    assert (table["name"], table["own_link"]) == ("Hostess", True)
    marks = {one["name"]: (one["undone"], one["hinted"]) for one in table["results"]}
    assert marks == {"Plain": (False, False), "Undo": (True, False), "Hint": (False, True)}
    scores = [one["score"] for one in table["results"]]
    assert scores == sorted(scores, reverse=True)
    assert client.get("/leaderboard?size=3&spawn=classic").json["entries"] == []


def test_player_has_one_result_their_best(app, link):
    friend, scores = app.test_client(), []
    for first in ("up", "right", "down", "left"):
        post(friend, f"{link}/challenge")
        post(friend, "/moves", dirs=[first, "up", first])
        ended = finish(friend)
        scores.append(ended["score"])
        for _ in range(2):
            table = post(friend, f"/games/{ended['id']}/result", name="Me")
            assert [one["score"] for one in table["results"]] == [max(scores)]


def test_win_can_be_sent_after_a_worse_try_and_stays_the_best(app, known_link):
    friend = app.test_client()
    begun = attempt(friend, known_link, BEST, rounds=2)
    assert standing(friend, known_link) == (begun, None, None)
    won, lost = (attempt(friend, known_link, order) for order in (BEST, WORST))
    assert standing(friend, known_link) == (lost, won, won)
    post(friend, f"/games/{won}/result", name="Me")
    assert standing(friend, known_link) == (lost, won, None)
    for rounds in (64, 2):  # an equal try, and one that is unfinished
        latest = attempt(friend, known_link, BEST, rounds)
        assert standing(friend, known_link) == (latest, won, None)


def test_better_try_is_to_be_sent_and_a_removed_result_makes_way_for_the_next(app, known_link):
    friend = app.test_client()
    post(friend, f"/games/{attempt(friend, known_link, WORST)}/result", name="Me")
    good, best = (attempt(friend, known_link, order) for order in (GOOD, BEST))
    assert standing(friend, known_link) == (best, best, best)
    (result,) = post(friend, f"/games/{best}/result", name="Me")["results"]
    assert post(friend, f"{known_link}/results/{result['id']}/remove")["to_send"] == good


def test_undo_after_the_end_leaves_the_ending_to_be_sent(app, known_link):
    friend = app.test_client()
    won = attempt(friend, known_link, BEST)
    for _ in range(10):
        copy = post(friend, "/undo")
    assert (copy["continues"], standing(friend, known_link)) == (won, (won, won, won))
    post(friend, "/moves", dirs=ROUND)
    assert standing(friend, known_link) == (copy["id"], won, won)
    (result,) = post(friend, f"/games/{won}/result", name="Me")["results"]
    assert not result["undone"]


def test_sender_has_nothing_to_send_to_their_own_link(client, known_link):
    won = attempt(client, known_link, BEST)
    assert standing(client, known_link) == (won, won, None)


@pytest.mark.parametrize(
    ("helped_by", "marks"), [("/redo", []), ("/hint", ["hinted"]), ("/undo", ["undone"])]
)
def test_senders_own_help_is_marked(app, client, helped_by, marks):
    post(client, "/new", size=3)
    post(client, "/moves", dirs=ROUND)
    client.post(helped_by)
    link = post(client, f"/games/{finish(client)['id']}/share")["url"]
    table = app.test_client().get(f"{link}/results").json
    assert [mark for mark in ("undone", "hinted") if table[mark]] == marks


def test_news_has_the_score_by_which_a_tie_is_known(app, client, known_link):
    for order, news in ((WORST, "played"), (ROUND, "played"), (BEST, "beaten")):
        friend = app.test_client()
        post(friend, f"/games/{attempt(friend, known_link, order)}/result", name="Me")
        (sent,) = client.get("/challenges").json["sent"]
        assert (sent["news"], sent["news_score"]) == (news, played(order * 64, **START).score)
    assert post(client, "/challenges/seen")["sent"][0]["news_score"] is None


def test_only_a_finished_challenge_is_taken(app, client, link):
    def entering(state):
        return refusal(client.post(f"/games/{state['id']}/result", json={"name": "Me"}))

    assert entering(client.get("/state").json) == (409, "not_possible")
    assert entering(post(client, f"{link}/challenge")) == (409, "not_possible")
    assert refusal(client.post(f"{link}x/challenge")) == (404, "not_found")
    hidden = post(client, f"/games/{finished(client, daily=True)['id']}/share")["url"]
    assert refusal(client.post(f"{hidden}/challenge")) == (409, "not_possible")
    assert refusal(client.get(f"{hidden}/results")) == (409, "not_possible")


def test_table_is_bounded_and_only_its_owner_or_a_results_player_removes(
    app, client, link, monkeypatch
):
    monkeypatch.setattr(entries, "TOP", 2)
    (first, _), (_, answer) = take_up(app, link, "First"), take_up(app, link, "Second")
    assert answer.json["full"]
    third, answer = take_up(app, link, "Third")
    assert refusal(answer) == (409, "not_possible") and "full" in answer.json["message"]
    assert third.get(f"{link}/results").json["to_send"] is None
    removing = [
        f"{link}/results/{one['id']}/remove" for one in first.get(f"{link}/results").json["results"]
    ]
    assert refusal(first.post(removing[1])) == (404, "not_found")
    post(first, removing[0])
    post(client, removing[1])
    post(third, f"/games/{third.get('/state').json['id']}/result", name="Third")
    assert names(client, link) == ["Third"]


def test_results_go_with_their_player_or_their_link_and_merge_to_one(app, client, link):
    friends = [take_up(app, link, name)[0] for name in "ABC"]
    post(friends[0], "/forget")
    joined = join(friends[2], friends[1])
    assert (joined["merged"]["second_entries"], names(client, link)) == (1, ["B"])
    post(client, "/forget")
    assert refusal(friends[1].get(f"{link}/results")) == (404, "not_found")
    assert friends[1].get("/state").json["challenge"]


def test_name_on_a_link_can_be_changed_or_taken_away(client, link):
    game = f"/games/{client.get('/state').json['id']}"
    for path, fields, shown in (
        ("share", {}, "Hostess"),
        ("submit", {"name": "Listed"}, "Hostess"),
        ("share", {"name": " "}, None),
    ):
        post(client, f"{game}/{path}", **fields)
        assert client.get(f"{link}/results").json["name"] == shown
    assert refusal(client.post(f"{game}/share", json={"name": "\u202e"})) == (400, "bad_request")


def test_entry_has_an_address_and_a_table_of_its_own(app, client, link):
    take_up(app, link, "Friend")
    post(client, f"/games/{client.get('/state').json['id']}/submit", name="Listed")
    stranger = app.test_client()
    (entry,) = stranger.get("/leaderboard?size=3&spawn=classic").json["entries"]
    replay = entry["replay"]
    for path in ("", "/frames", "/results"):
        answer = stranger.get(replay + path)
        assert answer.status_code == 200
        for private in ("Hostess", "Friend", link.rpartition("/")[2]):
            assert private not in answer.text
    assert stranger.get(f"{replay}/frames").json == stranger.get(f"{link}/frames").json
    table = take_up(app, replay, "Stranger")[1].json
    assert (table["name"], table["public"]) == ("Listed", True)
    assert (names(client, replay), names(client, link)) == (["Stranger"], ["Friend"])


def test_submitted_game_is_public_but_is_no_sent_link_until_it_is_shared(client):
    game = f"/games/{finished(client, size=3)['id']}"
    replay = post(client, f"{game}/submit", name="Listed")["replay"]
    assert client.get(game).json["shared"] and client.get("/challenges").json["sent"] == []
    link = post(client, f"{game}/share")["url"]
    (sent,) = client.get("/challenges").json["sent"]
    assert (sent["url"], sent["name"]) == (link, None) and link != replay


def test_unfinished_attempt_is_resumed_when_asked(app, link):
    friend = app.test_client()
    post(friend, f"{link}/challenge", resume=True)
    begun = post(friend, "/moves", dirs=["left", "up", "right"])
    for elsewhere in (False, True):
        if elsewhere:
            post(friend, "/new")
        resumed = post(friend, f"{link}/challenge", resume=True)
        assert (resumed["id"], resumed["board"]) == (begun["id"], begun["board"])
    finish(friend)
    assert friend.get(f"{link}/results").json["attempt"]["over"]
    assert post(friend, f"{link}/challenge", resume=True)["moves"] == 0
    second = post(friend, "/moves", dirs=["left", "up"])
    (played,) = friend.get("/challenges").json["played"]
    assert (played["game"]["id"], played["sender"]) == (second["id"], "Hostess")
    assert post(friend, f"{link}/challenge")["moves"] == 0


def test_more_challenges_take_no_more_queries_to_list(app, database):
    friend, counts = app.test_client(), []
    for name in "ABC":
        host = app.test_client()
        link = post(host, f"/games/{finished(host, size=3)['id']}/share", name=name)["url"]
        post(friend, f"{link}/challenge")
        finish(friend)
        with patch.object(database, "read", wraps=database.read) as read:
            played = friend.get("/challenges").json["played"]
        counts.append(read.call_count)
    assert [one["sender"] for one in played] == ["C", "B", "A"]
    assert counts[0] == counts[-1] > 0


def test_friends_results_are_news_until_seen(app, client, link):
    def news():
        (sent,) = client.get("/challenges").json["sent"]
        return sent["friends"], sent["news"]

    post(client, f"{link}/challenge")
    post(client, f"/games/{finish(client)['id']}/result", name="Myself")
    assert news() == (0, None)
    friend, _ = take_up(app, link, "Twin")
    post(friend, "/challenges/seen")
    assert news() == (1, "played")
    post(client, "/challenges/seen")
    assert news() == (1, None)
    take_up(app, link, "Later")
    assert news() == (2, "played")
    assert post(app.test_client(), "/challenges/seen") == {"sent": [], "played": []}


def test_host_removes_results_and_names(
    app, client, link, tmp_path, database_url, monkeypatch, capsys
):
    take_up(app, link, "Rude")
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)
    main(["scores", "list", "--link", link])
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()[1:]]
    assert [row[2] for row in rows] == ["Hostess", "Rude"]
    main(["scores", "remove", "--", *(row[0] for row in rows)])
    table = client.get(f"{link}/results").json
    assert (table["name"], table["results"]) == (None, [])
