import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from game.cli import main
from game.store import removal, tables
from game.store.leaderboard import entries, ranks
from game.store.players import Player
from tests.playing import finish, finished, play, post, refusal, submit


def test_entry_is_listed_on_its_own_board_with_its_replay(app, client):
    state = finished(client, size=3, spawn="classic")
    entry = submit(client, state, "  Zoe\u0308  ").json
    assert (entry["name"], entry["score"], entry["rank"]) == ("Zoë", state["score"], 1)
    assert entry.pop("listed")
    assert client.get("/leaderboard?size=3&spawn=classic").json == {
        "entries": [entry],
        "own": entry,
    }
    assert client.get("/leaderboard?size=3").json == {"entries": [], "own": None}
    assert app.test_client().get(entry["replay"]).status_code == 200


def test_only_a_players_best_is_listed(client):
    states = [finished(client, size=3) for _ in range(5)]
    best = -1
    for state in states:
        assert submit(client, state).json["listed"] == (state["score"] > best)
        best = max(best, state["score"])
    assert [entry["score"] for entry in client.get("/leaderboard?size=3").json["entries"]] == [best]


def test_offer_is_the_best_game_that_would_improve_the_players_entry(app, client):
    def offer(who=client, size=3):
        return who.get(f"/leaderboard?size={size}").json.get("offer")

    states = sorted((finished(client, size=3) for _ in range(3)), key=lambda one: one["score"])
    practice = finished(client, size=5, seed="known")
    assert practice["over"] and offer(size=5) is None and offer(app.test_client()) is None
    best = offer()
    assert (best["game"]["score"], best["rank"]) == (states[-1]["score"], 1)
    submit(client, best["game"])
    assert offer() is None


def test_only_a_finished_ranked_own_game_is_taken_and_once(app, client):
    post(client, "/new")
    assert refusal(submit(client, play(client, 5))) == (409, "not_possible")
    for help_taken in ("/undo", "/hint"):
        post(client, "/new")
        play(client, 5)
        post(client, help_taken)
        assert refusal(submit(client, finish(client))) == (409, "not_possible")
    assert refusal(submit(client, finished(client, seed="mine"))) == (409, "not_possible")
    state = finished(client)
    assert refusal(submit(app.test_client(), state)) == (404, "not_found")
    path = f"/games/{state['id']}/submit"
    assert post(client, path, key="k", name="Me") == post(client, path, key="k", name="Me")
    assert refusal(submit(client, state)) == (409, "not_possible")


def test_racing_submissions_count_once(app, client):
    state = finished(client)

    def race(_):
        rival = app.test_client()
        rival.set_cookie("twenty48", client.get_cookie("twenty48").value)
        return submit(rival, state).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, range(4))) == [200, 409, 409, 409]


def test_score_comes_from_replaying_the_record(client, database):
    state = finished(client)
    with database.connect() as connection:
        data = connection.scalar(select(tables.players.c.data))
        forged = re.sub(rb'"score":\d+,"moves":(\d)', rb'"score":999999,"moves":\1', data)
        connection.execute(tables.players.update(), {"data": forged})
    assert client.get("/state").json["score"] == 999_999
    assert refusal(submit(client, state)) == (409, "not_possible")
    assert client.get("/leaderboard").json["entries"] == []


def test_ranks_equal_a_plain_count_through_replacing_and_removing(client, database):
    chance, best = random.Random(0), {}
    with database.transaction() as connection:
        rows = [{"id": str(n), "version": 1, "seen": 0} for n in range(150)]
        connection.execute(tables.players.insert(), rows)
        for number in range(300):
            player = str(chance.randrange(150))
            score = chance.choice(
                [4096, 4095, 63, 64, chance.randrange(2 ** chance.randint(1, 27))]
            )
            whose = {"id": str(number), "player_id": player, "game_id": "", "token": ""}
            result = {"name": "N", "score": score, "top_tile": 2, "moves": 1, "submitted": number}
            entries.offer(entries.Entry(leaderboard="4-even", **whose, **result), connection)
            best[player] = max(score, best.get(player, 0))
    removal.remove_unchanged(database, [Player(str(n), 1, 0) for n in range(21)])
    scores = sorted((score for player, score in best.items() if int(player) > 20), reverse=True)
    for score in {0, *scores}:
        assert ranks.rank(database, "4-even", score) == 1 + sum(other > score for other in scores)
    top = client.get("/leaderboard").json["entries"]
    assert len(scores) > 100
    assert [(one["rank"], one["score"]) for one in top] == [
        (scores.index(score) + 1, score) for score in scores[:100]
    ]


def test_host_lists_and_removes_entries(client, tmp_path, database_url, monkeypatch, capsys):
    state = finished(client)
    submit(client, state, "王小明")
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)
    main(["scores"])
    entry_id, *rest = capsys.readouterr().out.splitlines()[1].split("\t")
    assert rest == ["4-even", "1", str(state["score"]), "王小明"]
    main(["scores", "remove", entry_id])
    assert client.get("/leaderboard").json["entries"] == []
    assert refusal(submit(client, state)) == (409, "not_possible")
    with pytest.raises(SystemExit, match=entry_id):
        main(["scores", "remove", entry_id])


def test_removed_entry_is_not_said_to_be_outdone(client):
    def standing(state):
        found = client.get(f"/games/{state['id']}/standing").json
        return found["listed"], found["outdone"]

    low, high = finished(client, size=3), finished(client, size=3)
    while low["score"] == high["score"]:
        high = finished(client, size=3)
    low, high = sorted((low, high), key=lambda state: state["score"])
    submit(client, high)
    assert (standing(high), standing(low)) == ((True, False), (False, True))
    post(client, f"/entries/{client.get('/leaderboard?size=3').json['own']['id']}/remove")
    assert submit(client, low).json["listed"]
    assert (standing(high), standing(low)) == ((False, False), (True, False))
