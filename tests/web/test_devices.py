"""One player in several browsers."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from game.play import streaks
from game.store import devices, games
from game.store.documents.profile import Streak
from game.store.errors import Unavailable
from game.store.tables import metadata
from tests.playing import (
    ROUND,
    finish,
    finished,
    join,
    keys_to_win,
    play,
    post,
    refusal,
    review,
    use_key,
)

pytestmark = pytest.mark.usefixtures("remembered_reviews")


@pytest.fixture
def phone(app):
    return app.test_client()


def ids(client):
    return {game["id"] for game in client.get("/export", buffered=True).json["games"]}


def all_rows(database):
    with database.connect() as connection:
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in metadata.tables.items()
        }


def test_link_makes_another_browser_the_same_player_with_its_own_cookie(client, phone, database):
    post(client, "/new")
    mine, link = play(client, 5), post(client, "/link")
    assert link["url"] == f"http://localhost/#join/{link['key']}" and len(link["key"]) == 22
    assert link["key"] not in str(all_rows(database))
    joined = use_key(phone, link["key"])
    assert joined.pop("merged") == {"games": 0, "second_attempts": 0, "second_entries": 0}
    assert joined == mine == client.get("/state").json
    assert phone.get_cookie("twenty48").value != client.get_cookie("twenty48").value
    assert play(phone, 9) == client.get("/state").json
    use_key(phone, link["key"])
    found = client.get("/devices/list").json
    assert (found["linked"], found["browsers"]) == (True, 2)

    client.delete_cookie("twenty48")
    assert use_key(client, link["key"])["moves"] == 9


def test_new_key_voids_the_last_and_unlink_signs_the_others_out(app, client, phone):
    assert refusal(client.post("/link")) == (404, "no_game")
    post(client, "/new")
    old, new = post(client, "/link")["key"], post(client, "/link")["key"]
    for key in (old, "", "\0", "é"):
        assert refusal(phone.post("/join", json={"key": key})) == (404, "not_found")
    use_key(phone, new)
    answer = post(phone, "/unlink")
    assert (answer["linked"], answer["browsers"]) == (False, 1)
    assert answer == phone.get("/devices/list").json
    assert refusal(client.get("/state")) == (404, "no_game")
    assert refusal(client.post("/join", json={"key": new})) == (404, "not_found")


def test_browsers_are_bounded(app, client, monkeypatch):
    monkeypatch.setattr(devices, "MOST_JOINED", 2)
    post(client, "/new")
    key, joined = post(client, "/link")["key"], [app.test_client() for _ in range(3)]
    for browser in joined:
        use_key(browser, key)
    assert [one.get("/state").status_code for one in (client, *joined)] == [200, 404, 200, 200]


def test_games_scores_links_entries_and_puzzles_are_merged(app, client, phone):
    mine, theirs = finished(client), finished(phone)
    for who, state in ((client, mine), (phone, theirs)):
        review(who, state["id"])
        link = post(who, f"/games/{state['id']}/submit", name="Me")["replay"]
    puzzles = sum(who.get("/puzzles").json["total"] for who in (client, phone))
    small = finished(phone, size=3)
    post(phone, f"/games/{small['id']}/submit", name="Me")
    post(phone, "/new", size=8)
    unfinished, tablet = play(phone, 100), app.test_client()
    old_key = post(phone, "/link")["key"]
    use_key(tablet, old_key)

    joined = join(phone, client)
    assert joined["merged"] == {"games": 3, "second_attempts": 0, "second_entries": 1}
    best = max(mine["score"], theirs["score"])
    assert (joined["id"], joined["best"]) == (mine["id"], best)
    assert joined["rev"] > unfinished["rev"]
    assert ids(tablet) == {state["id"] for state in (mine, theirs, small, unfinished)}
    assert client.get("/puzzles").json["total"] == puzzles > 0
    assert client.get(f"{link}/results").json["own_link"]
    assert client.get("/leaderboard?size=3").json["own"]["score"] == small["score"]
    assert [one["score"] for one in client.get("/leaderboard").json["entries"]] == [best]
    assert client.get(f"/games/{mine['id']}/standing").json["entries"] == 1
    assert post(client, "/restore")["board"] == unfinished["board"]
    for _ in range(40):
        post(client, "/undo")
    assert refusal(app.test_client().post("/join", json={"key": old_key})) == (404, "not_found")


@pytest.mark.parametrize("owner_finished", [True, False])
def test_daily_in_progress_gains_nothing_from_the_other_attempt(client, phone, owner_finished):
    done, playing = (client, phone) if owner_finished else (phone, client)
    post(playing, "/new", daily=True)
    unfinished, ended = play(playing, 5), finished(done, daily=True)
    assert join(phone, client)["merged"]["second_attempts"] == 1
    assert post(client, "/new", daily=True)["id"] == ended["id"]
    assert post(client, "/restore", id=unfinished["id"])["unranked_because"] == "second_attempt"
    response = client.post(f"/games/{finish(client)['id']}/submit", json={"name": "Me"})
    assert refusal(response) == (409, "not_possible")
    assert post(client, f"/games/{ended['id']}/submit", name="Me")["listed"]


def test_merge_is_all_or_nothing(client, phone, database, monkeypatch):
    for who in (client, phone):
        post(who, f"/games/{finished(who, size=3)['id']}/submit", name="Me")
    key, hand_over = post(client, "/link")["key"], devices.hand_over
    before = all_rows(database)

    def failing(*arguments):
        hand_over(*arguments)
        raise Unavailable("the disk is full")

    monkeypatch.setattr(devices, "hand_over", failing)
    assert refusal(phone.post("/join", json={"key": key})) == (503, "unavailable")
    assert all_rows(database) == before


def test_large_histories_are_joined_whole(client, phone, database):
    for who, name in ((client, "mine"), (phone, "theirs")):
        moves = finished(who, size=3)["moves"]
        with who.session_transaction() as session:
            player = session["player"]
        rows = [games.row_of(player.id, replace(player.game, id=f"{name}{n}")) for n in range(2999)]
        with database.transaction() as connection:
            games.add_all(player.id, rows, connection)
    own_moves = client.get("/games").json["totals"]["moves"]
    assert join(phone, client)["merged"]["games"] == 3000
    history = client.get("/games?page=300").json
    assert (history["pages"], len(history["games"])) == (300, 20)
    assert (history["totals"]["games"], history["totals"]["moves"]) == (
        6000,
        own_moves + 3000 * moves,
    )


@pytest.mark.parametrize("owner_played", [True, False])
def test_game_in_play_and_its_download_count_once(client, phone, owner_played):
    player, opener = (client, phone) if owner_played else (phone, client)
    post(player, "/new")
    play(player, 1)
    state = play(player, 30)
    assert opener.post("/import", data=player.get("/export", buffered=True).data).json["added"] == 1
    join(phone, client)
    history = client.get("/games").json
    assert [game["id"] for game in history["games"]] == [state["id"]]
    assert (history["totals"]["games"], history["totals"]["moves"]) == (1, 30)


def test_progress_has_all_that_the_joiners_copy_in_play_has_earned(client, phone):
    post(client, "/new")
    ended = finished(phone, size=3)
    keys = keys_to_win(phone, ended, back=12)
    for _ in range(12):
        post(phone, "/undo")
    post(phone, "/moves", dirs=keys[:-2])
    state = post(phone, "/move/" + keys[-2])
    join(phone, client)
    assert client.get("/games").json["improvement"][0]["scores"] == [state["score"]]


def test_ending_that_a_join_unranks_still_never_changes(client, phone):
    finished(client, daily=True)
    second = finished(phone, daily=True)
    join(phone, client)
    assert post(client, "/restore", id=second["id"])["unranked_because"] == "second_attempt"
    assert post(client, "/undo")["continues"] == second["id"]


@pytest.mark.parametrize(
    ("one", "other", "joint"),
    [((10, 3), (7, 2), 5), ((10, 3), (6, 2), 3), ((10, 5), (8, 1), 5), ((10, 1), (10, 4), 4)],
)
def test_streaks_that_touch_become_one(one, other, joint):
    both = [Streak(date(2030, 1, last), days) for last, days in (one, other)]
    for pair in (both, both[::-1]):
        streak = streaks.joint(*pair)
        assert (streak.last, streak.days) == (date(2030, 1, 10), joint)


def together(*acts):
    start = Barrier(len(acts))
    with ThreadPoolExecutor(len(acts)) as pool:
        running = [pool.submit(lambda act=act: (start.wait(), act())[1]) for act in acts]
        return [one.result() for one in running]


def tab_of(app, browser):
    tab = app.test_client()
    tab.set_cookie("twenty48", browser.get_cookie("twenty48").value)
    return tab


@pytest.mark.parametrize("round_number", range(3))
def test_no_acknowledged_move_is_lost_to_a_join(app, client, phone, round_number):
    states = [post(who, "/new", size=8) for who in (client, phone)]
    key = post(client, "/link")["key"]

    def keep_moving(browser, state):
        """As the page does. Gives the moves that each game was last said to have."""
        tab, told = tab_of(app, browser), {}
        for way in ROUND * 8:
            response = tab.post(f"/move/{way}", json={"rev": state["rev"]})
            if response.status_code == 200:
                assert response.json["id"] == state["id"]
            else:
                assert refusal(response) == (409, "stale")
            state = response.json.get("state", response.json)
            told[state["id"]] = state["moves"]
        return told

    def join_midway():
        while phone.get("/state").json["moves"] < 1 + 5 * round_number:
            pass
        use_key(phone, key)

    mine, theirs, _ = together(
        lambda: keep_moving(client, states[0]), lambda: keep_moving(phone, states[1]), join_midway
    )
    stored = {game["id"]: game["moves"] for game in client.get("/games").json["games"]}
    assert stored == {name: max(mine.get(name, 0), theirs.get(name, 0)) for name in mine | theirs}


def test_two_players_who_join_each_other_at_once_become_one(client, phone):
    both = {finished(who, size=3)["id"] for who in (client, phone)}
    mine, theirs = (post(who, "/link")["key"] for who in (client, phone))
    statuses = together(
        lambda: client.post("/join", json={"key": theirs}).status_code,
        lambda: phone.post("/join", json={"key": mine}).status_code,
    )
    assert sorted(statuses) == [200, 404]
    assert ids(client) == ids(phone) == both
