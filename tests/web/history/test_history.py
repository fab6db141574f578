import re

from sqlalchemy import func, select

from game import Rules
from game.play.history import retention
from game.store.tables import chunks, games, metadata, players
from tests.grids import ABOUT_TO_WIN
from tests.playing import finish, finished, join, play, post, refusal, review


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
    assert [score for _, score in first["scores"]] == [state["score"] for state in played]


def test_own_wins_leave_out_practice_and_the_coach_even_when_dropped(client, monkeypatch):
    monkeypatch.setattr(Rules, "goal", 16)
    monkeypatch.setattr(retention, "MOST_GAMES", 0)
    for _ in range(3):
        review(client, finished(client)["id"])  # help after the end takes nothing away
        finished(client, seed="practice")
        post(client, "/new")
        post(client, "/hint")
        finish(client)
    history = client.get("/games").json
    assert len(history["games"]) < 9
    assert (history["totals"]["won"], history["totals"]["own_won"]) == (9, 3)


def test_any_own_game_can_be_continued(app, client):
    post(client, "/new")
    old = play(client, 5)
    finished(client, size=3)
    finished(client, size=3)
    assert post(client, "/restore", id=old["id"])["board"] == old["board"]
    stranger = app.test_client()
    post(stranger, "/new")
    assert refusal(stranger.post("/restore", json={"id": old["id"]})) == (404, "not_found")


def test_room_is_made_but_never_from_best_listed_or_daily_games(client, database, monkeypatch):
    monkeypatch.setattr(retention, "MOST_GAMES", 2)
    listed, best = finished(client, size=3), finished(client, size=3)
    while listed["score"] == best["score"]:
        best = finished(client, size=3)
    listed, best = sorted((listed, best), key=lambda state: state["score"])
    post(client, f"/games/{listed['id']}/submit", name="Me")
    post(client, "/new", daily=True)
    daily = play(client, 1)
    count = client.get("/games").json["totals"]["games"]
    for _ in range(6):
        post(client, "/new", size=8, seed="filler")
        play(client, 70)
    kept = ids(client)
    assert {listed["id"], best["id"], daily["id"]} <= set(kept)
    assert len(kept) <= 3 + 2 + 3  # and the current, the previous, and the best of the fillers
    assert client.get("/games").json["totals"]["games"] == count + 6
    with database.connect() as connection:
        assert set(connection.scalars(select(chunks.c.line))) <= set(kept)


def test_moves_kept_are_bounded_too(client, monkeypatch):
    monkeypatch.setattr(retention, "MOST_MOVES", 100)
    for _ in range(8):
        post(client, "/new", size=8, seed="filler")
        play(client, 70)
    assert len(ids(client)) <= 4


def test_one_damaged_game_does_not_cost_the_rest(client, database):
    spoiled, sound = finished(client, size=3), finished(client, size=3)
    with database.connect() as connection:
        connection.execute(games.update().where(games.c.id == spoiled["id"]), {"data": b"{"})
    post(client, "/new")
    assert ids(client) == [sound["id"]]


def test_forgetting_removes_all_that_is_the_players_and_nothing_else(app, client, database):
    def counts():
        kept = set(metadata.tables) - {"tallies"}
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


def test_best_tile_of_a_row_that_lacks_it_is_found_from_the_kept_games(client, database):
    state = finished(client)
    post(client, "/new")
    with database.connect() as connection:
        data = connection.scalar(select(players.c.data))
        connection.execute(players.update(), {"data": re.sub(rb'"best_tile":{.*?},', b"", data)})
    assert client.get("/state").json["best_tile"] == 0
    assert play(client, 1)["best_tile"] == state["best_tile"] == max(map(max, state["board"]))
