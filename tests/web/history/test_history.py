import pytest
from sqlalchemy import func, select

from game import Rules
from game.store.tables import games, metadata
from tests.grids import ABOUT_TO_WIN
from tests.playing import ROUND, finish, finished, join, play, post, refusal, review
from tests.web.history.files import add, as_list, bots_game, download

pytestmark = pytest.mark.usefixtures("remembered_reviews")


def ids(client):
    return [game["id"] for game in client.get("/games").json["games"]]


def test_history_is_empty_at_first(client):
    answer = client.get("/games").json
    assert (answer["games"], answer["totals"]["win_rate"], answer["pages"]) == ([], 0, 1)


def test_games_come_newest_first_in_pages_with_totals(client):
    played = []
    for number in range(24):
        post(client, "/new", **({"board": ABOUT_TO_WIN} if number % 4 == 0 else {"size": 5}))
        played.append(play(client, 2))
    post(client, "/new")
    first, second = client.get("/games").json, client.get("/games?page=2").json
    assert (len(first["games"]), first["pages"]) == (20, 2)
    for listed, state in zip(first["games"] + second["games"], played[::-1], strict=True):
        assert [listed[name] for name in ("id", "score", "rules")] == [
            state[name] for name in ("id", "score", "rules")
        ]
        assert listed["top_tile"] == max(map(max, state["board"]))
    assert first["totals"] == {"games": 24, "won": 6, "own_won": 0, "win_rate": 0.25, "moves": 48}
    assert client.get("/games?page=3").json["games"] == []


def test_no_game_is_dropped_and_each_is_on_one_page(client):
    played = [finished(client, size=3)["id"] for _ in range(3)]
    file = as_list(*(bots_game(str(seed), keys=4) for seed in range(200)))
    played += [game["id"] for game in add(client, file)["games"]]
    for _ in range(3):
        post(client, "/new")
        played.append(post(client, "/moves", dirs=ROUND)["id"])
    pages = [client.get(f"/games?page={page}").json for page in range(1, 12)]
    assert sorted(game["id"] for page in pages for game in page["games"]) == sorted(played)
    assert (pages[0]["pages"], len(played)) == (11, 206)


def test_own_wins_leave_out_only_practice(client, monkeypatch):
    monkeypatch.setattr(Rules, "goal", 16)
    review(client, finished(client)["id"])
    finished(client, seed="practice")
    post(client, "/new")
    post(client, "/hint")
    finish(client)
    totals = client.get("/games").json["totals"]
    assert (totals["won"], totals["own_won"]) == (3, 2)


def test_any_own_game_can_be_continued(app, client):
    post(client, "/new")
    old = play(client, 5)
    finished(client, size=3)
    finished(client, size=3)
    assert post(client, "/restore", id=old["id"])["board"] == old["board"]
    stranger = app.test_client()
    post(stranger, "/new")
    assert refusal(stranger.post("/restore", json={"id": old["id"]})) == (404, "not_found")


def test_one_damaged_game_does_not_cost_the_rest(client, database):
    spoiled, sound = finished(client, size=3), finished(client, size=3)
    with database.connect() as connection:
        connection.execute(games.update().where(games.c.id == spoiled["id"]), {"data": b"{"})
    post(client, "/new")
    assert ids(client) == [sound["id"]]
    assert [game["id"] for game in download(client)["games"]] == [sound["id"]]


def test_forgetting_removes_all_that_is_the_players_and_nothing_else(app, client, database):
    def counts():
        kept = set(metadata.tables) - {"tallies", "names"}  # a name is overwritten in place
        with database.connect() as connection:
            count = select(func.count())
            return {
                name: connection.scalar(count.select_from(metadata.tables[name])) for name in kept
            }

    other = app.test_client()
    post(other, f"/games/{finished(other)['id']}/submit", name="Other")
    before = counts()
    mine = finished(client)
    review(client, mine["id"])
    link = post(client, f"/games/{mine['id']}/submit", name="Me")["replay"]
    post(client, f"{link}/challenge")
    post(client, f"/games/{finish(client)['id']}/result", name="Me")
    join(app.test_client(), client)
    assert post(client, "/forget") == {"deleted": True}
    assert counts() == before
    assert client.get_cookie("twenty48") is None
    assert client.get(link).status_code == 404
    assert other.get("/leaderboard").json["own"]["rank"] == 1
    assert post(client, "/forget") == {"deleted": False}
