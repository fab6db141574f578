import pytest

from tests.playing import finish, finished, play, post, refusal

pytestmark = pytest.mark.usefixtures("pass_days")

#: Days from the clock's start, at noon, to a quarter of an hour before and after 06:00.
BEFORE_CLOSING, AFTER_CLOSING = 17.75 / 24, 18.25 / 24


def test_board_is_the_same_for_everyone_on_every_server_and_new_each_day(make_app, pass_days):
    one, other = (finished(make_app().test_client(), daily=True) for _ in range(2))
    assert one["board"] == other["board"] and one["id"] != other["id"] and one["ranked"]
    pass_days(1)
    assert finished(make_app().test_client(), daily=True)["board"] != one["board"]


def test_board_comes_from_the_sites_own_secret(client, make_app, tmp_path):
    elsewhere = make_app(data_dir=tmp_path / "other", database_url="").test_client()
    assert finished(client, daily=True)["board"] != finished(elsewhere, daily=True)["board"]


def test_choosing_daily_again_resumes_the_first_attempt(client):
    post(client, "/new", daily=True)
    for moves in (10, 100_000):
        mine = play(client, moves)
        assert post(client, "/new", daily=True) == mine
        for _ in range(3):
            finished(client, size=3)
        again = post(client, "/new", daily=True)
        assert (again["id"], again["board"], again["ranked"]) == (mine["id"], mine["board"], True)


def test_hint_before_the_first_move_is_not_forgotten(client):
    post(client, "/new", daily=True)
    post(client, "/hint")
    post(client, "/new")
    assert not post(client, "/new", daily=True)["ranked"]


def test_game_past_midnight_belongs_to_the_day_it_began(client, pass_days):
    day = post(client, "/new", daily=True)["daily"]
    play(client, 5)
    pass_days(BEFORE_CLOSING)
    offered = client.get("/daily").json["yesterday"]
    assert (offered["game"]["daily"], offered["game"]["moves"]) == (day, 5)
    assert 0 < offered["seconds_left"] <= 15 * 60
    post(client, f"/games/{finish(client)['id']}/submit", name="Late")
    today = client.get("/daily").json
    assert today["yesterday"] is None
    assert today["day"] > day and today["game"] is None
    boards = (f"?daily={day}", f"?daily={today['day']}", "")
    assert [len(client.get(f"/leaderboard{one}").json["entries"]) for one in boards] == [1, 0, 0]


def test_seed_and_replays_stay_hidden_until_the_board_closes(app, client, pass_days):
    state, visitor, late = finished(client, daily=True), app.test_client(), app.test_client()
    post(late, "/new", daily=True)
    assert post(client, f"/games/{state['id']}/submit", name="Me")["replay"] is None
    url, board = post(client, f"/games/{state['id']}/share")["url"], f"?daily={state['daily']}"
    assert client.get(f"/games/{state['id']}/replay").json["seed"] is None

    def sees(who):
        listed = who.get(f"/leaderboard{board}").json["entries"][0]["replay"]
        statuses = {who.get(url).status_code, who.get(f"{url}/frames").status_code}
        assert (listed, statuses) in ((url, {200}), (None, {409}))
        return bool(listed)

    assert not sees(visitor) and not sees(client)
    pass_days(BEFORE_CLOSING)
    assert not sees(visitor) and not sees(client)
    assert client.get(f"/games/{state['id']}/replay").json["seed"] is None
    assert client.get("/export").json["games"][0]["record"] is None
    assert client.get(f"/leaderboard{board}").json["closed"] is False
    pass_days(AFTER_CLOSING - BEFORE_CLOSING)
    assert sees(visitor) and sees(late) and visitor.get(f"{url}/frames").json["seed"]
    assert client.get(f"/leaderboard{board}").json["closed"] is True


def test_closed_board_takes_no_entry(app, client, pass_days):
    in_time, late = finished(client, daily=True), app.test_client()
    post(late, "/new", daily=True)
    best = play(late, 20)["best"]
    pass_days(AFTER_CLOSING)
    assert late.get("/daily").json["yesterday"] is None
    assert late.get("/state").json["unranked_because"] == "late"
    ended = finish(late)
    assert (ended["unranked_because"], ended["best"]) == ("late", best)
    kept = client.get(f"/games/{in_time['id']}").json
    assert kept["ranked"] and not kept["submittable"]
    for who, state in ((client, in_time), (late, ended)):
        response = who.post(f"/games/{state['id']}/submit", json={"name": "Me"})
        assert refusal(response) == (409, "not_possible") and "closed" in response.json["message"]


def test_ending_has_its_rank_name_and_the_time_to_the_next_board(app, client):
    assert post(client, "/new")["daily_unplayed"]
    post(client, f"/games/{finish(client)['id']}/submit", name="Me")
    other = app.test_client()
    post(other, "/new", daily=True)
    post(other, "/moves", dirs=["up", "left", "up", "right"] * 3)
    theirs = finish(other)
    post(other, f"/games/{theirs['id']}/submit", name="Other")
    mine = finished(client, daily=True)
    assert not mine["daily_unplayed"]
    assert 11.9 * 3600 < client.get("/daily").json["seconds_to_next"] <= 12 * 3600

    def standing():
        answer = client.get(f"/games/{mine['id']}/standing").json
        return [answer[name] for name in ("rank", "entries", "listed", "name")]

    rank = 1 + (theirs["score"] > mine["score"])
    assert standing() == [rank, 1, False, "Me"]
    post(client, f"/games/{mine['id']}/submit", name="Again")
    assert standing() == [rank, 2, True, "Again"]


def test_streak_counts_days_in_a_row_with_a_move(client, pass_days):
    streaks = []
    for gap in (0, 1, 1, 2):
        pass_days(gap)
        post(client, "/new", daily=True)
        streaks.append(client.get("/daily").json["streak"])
        play(client, 2)
        streaks.append(client.get("/daily").json["streak"])
    assert streaks == [0, 1, 1, 2, 2, 3, 0, 1]


def test_copy_of_a_submitted_daily_cannot_be_submitted(client):
    first = finished(client, daily=True)
    post(client, f"/games/{first['id']}/submit", name="Me")
    post(client, "/undo")
    response = client.post(f"/games/{post(client, '/redo')['id']}/submit", json={"name": "Me"})
    assert refusal(response) == (409, "not_possible")
    assert post(client, "/new", daily=True)["id"] == first["id"]
