from datetime import date, datetime, timedelta
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.play import streaks
from game.store.database import Database
from game.store.documents.profile import Streak
from game.store.tables import players
from tests.playing import finish, finished, play, post, refusal

pytestmark = pytest.mark.usefixtures("pass_days")

#: Days from the clock's start, at noon, to a quarter of an hour before and after the board closes.
BEFORE_CLOSING, AFTER_CLOSING = 29.75 / 24, 30.25 / 24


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


@pytest.mark.parametrize("helped_by", ["/undo", "/hint"])
def test_yesterdays_unfinished_attempt_is_offered_after_help_too(client, pass_days, helped_by):
    attempt = post(client, "/new", daily=True)
    play(client, 5)
    post(client, helped_by)
    pass_days(1)
    assert client.get("/daily").json["yesterday"]["game"]["id"] == attempt["id"]
    finish(client)
    assert client.get("/daily").json["yesterday"] is None


def test_seed_and_replays_stay_hidden_until_the_board_closes(app, client, pass_days):
    state, visitor, late = finished(client, daily=True), app.test_client(), app.test_client()
    post(late, "/new", daily=True)
    assert post(client, f"/games/{state['id']}/submit", name="Me")["replay"] is None
    url, board = post(client, f"/games/{state['id']}/share")["url"], f"?daily={state['daily']}"
    assert client.get(f"/games/{state['id']}/replay").json["seed"] is None

    def sees(who):
        listed = who.get(f"/leaderboard{board}").json["entries"][0]["replay"]
        statuses = {who.get(url).status_code, who.get(f"{url}/frames").status_code}
        assert statuses == ({200} if listed else {409})
        assert not listed or who.get(listed).status_code == 200
        return bool(listed)

    assert not sees(visitor) and not sees(client)
    pass_days(BEFORE_CLOSING)
    assert not sees(visitor) and not sees(client)
    assert client.get(f"/games/{state['id']}/replay").json["seed"] is None
    assert "seed" not in client.get("/export", buffered=True).json["games"][0]["record"]["start"]
    assert client.get(f"/leaderboard{board}").json["closed"] is False
    pass_days(AFTER_CLOSING - BEFORE_CLOSING)
    assert sees(visitor) and sees(late) and visitor.get(f"{url}/frames").json["seed"]
    assert client.get(f"/leaderboard{board}").json["closed"] is True


def test_practice_copy_is_hidden_as_long_as_its_daily_board(app, client, pass_days):
    post(client, "/new", daily=True)
    attempt = play(client, 20)
    post(client, "/new", **{"from": {"id": attempt["id"]}})
    url = post(client, f"/games/{finish(client)['id']}/share")["url"]
    assert app.test_client().get(f"{url}/frames").status_code == 409
    pass_days(AFTER_CLOSING)
    assert app.test_client().get(f"{url}/frames").status_code == 200


def test_closed_board_takes_no_entry(app, client, pass_days):
    in_time, late = finished(client, daily=True), app.test_client()
    post(late, "/new", daily=True)
    play(late, 20)
    pass_days(AFTER_CLOSING)
    assert late.get("/daily").json["yesterday"] is None
    assert late.get("/state").json["unranked_because"] == "late"
    ended = finish(late)
    assert (ended["unranked_because"], ended["best"]) == ("late", ended["score"])
    kept = client.get(f"/games/{in_time['id']}").json
    assert kept["ranked"] and not kept["submittable"]
    for who, state in ((client, in_time), (late, ended)):
        response = who.post(f"/games/{state['id']}/submit", json={"name": "Me"})
        assert refusal(response) == (409, "not_possible") and "closed" in response.json["message"]


def test_ending_has_its_rank_name_and_the_time_to_the_next_board(app, client):
    post(client, "/new")
    post(client, f"/games/{finish(client)['id']}/submit", name="Me")
    other = app.test_client()
    post(other, "/new", daily=True)
    post(other, "/moves", dirs=["up", "left", "up", "right"] * 3)
    theirs = finish(other)
    post(other, f"/games/{theirs['id']}/submit", name="Other")
    mine = finished(client, daily=True)
    assert 11.9 * 3600 < client.get("/daily").json["seconds_to_next"] <= 12 * 3600

    def standing():
        answer = client.get(f"/games/{mine['id']}/standing").json
        return [answer[name] for name in ("rank", "entries", "listed", "name")]

    rank = 1 + (theirs["score"] > mine["score"])
    assert standing() == [rank, 1, False, "Me"]
    post(client, f"/games/{mine['id']}/submit", name="Again")
    assert standing() == [rank, 2, True, "Again"]


def test_streak_counts_days_in_a_row_with_a_move(client, pass_days):
    lengths = []
    for gap in (0, 1, 1, 2):
        pass_days(gap)
        post(client, "/new", daily=True)
        lengths.append(client.get("/daily").json["streak"])
        play(client, 2)
        lengths.append(client.get("/daily").json["streak"])
    assert lengths == [0, 1, 1, 2, 2, 3, 0, 1]


@pytest.fixture
def at(set_clock):
    """`at("15 09:00")` puts the clock at that day and UTC time of June 2026."""
    return lambda time: set_clock(datetime.fromisoformat(f"2026-06-{time}+00:00").timestamp())


def move_on(client, day):
    post(client, "/new", daily=True, day=f"2026-06-{day}")
    return play(client, 2)


def streak(client, day):
    return client.get(f"/daily?day=2026-06-{day}").json["streak"]


@pytest.mark.parametrize(
    ("time", "standing"),
    [("14 09:59", None), ("14 10:00", "ranked"), ("16 17:59", "ranked"), ("16 18:00", "practice")],
)
def test_board_is_open_from_its_dates_first_start_to_six_hours_after_its_last_end(
    client, at, time, standing
):
    at(time)
    started = client.post("/new", json={"daily": True, "day": "2026-06-15"})
    status = client.get("/daily?day=2026-06-15")
    if standing:
        assert started.json["daily"] == status.json["day"] == "2026-06-15"
        assert (started.json["standing"], status.json["closed"]) == (standing, standing != "ranked")
        return
    for response in (started, status):
        assert refusal(response) == (409, "not_possible")
        assert "not opened" in response.json["message"]


def test_day_must_be_a_date_with_a_board_and_go_with_daily(client):
    for day, status in (
        ("June", 400),
        ("2026-02-30", 400),
        ("0001-01-01", 409),
        ("9999-12-31", 409),
    ):
        assert client.post("/new", json={"daily": True, "day": day}).status_code == status
        assert client.get(f"/daily?day={day}").status_code == status
    assert refusal(client.post("/new", json={"day": "2026-06-15"})) == (400, "bad_request")


def test_each_date_has_one_board_and_one_attempt_whenever_it_is_asked_for(app, client, at):
    early = finished(client, daily=True, day="2026-06-16")
    assert post(client, "/new", daily=True)["daily"] == "2026-06-15"
    at("16 23:00")
    assert post(client, "/new", daily=True)["id"] == early["id"]
    assert finished(app.test_client(), daily=True)["board"] == early["board"]


def test_repeated_start_is_told_apart_by_its_day(client):
    def start(day):
        return client.post(
            "/new", json={"daily": True, "day": day}, headers={"Idempotency-Key": "k"}
        )

    assert start("2026-06-15").json == start("2026-06-15").json
    assert refusal(start("2026-06-16")) == (400, "bad_request")


@pytest.mark.parametrize("days", list(permutations((14, 15, 16))), ids=str)
def test_open_boards_extend_a_streak_in_any_order(client, at, days):
    at("13 12:00")
    move_on(client, 12)
    move_on(client, 13)
    at("15 12:00")
    for day in days:
        move_on(client, day)
    assert streak(client, 16) == 5


def test_move_on_a_closed_board_fills_no_gap(client, at):
    missed = post(client, "/new", daily=True)["id"]
    move_on(client, 14)
    move_on(client, 16)
    at("16 18:00")
    post(client, "/restore", id=missed)
    play(client, 2)
    assert streak(client, 16) == 1


def test_join_keeps_a_streak_whose_gap_can_still_be_filled(app, client):
    phone = app.test_client()
    move_on(client, 14)
    move_on(phone, 16)
    assert phone.post("/join", json={"key": post(client, "/link")["key"]}).status_code == 200
    move_on(phone, 15)
    assert streak(client, 16) == 3


@given(
    st.lists(
        st.permutations(range(3)).flatmap(lambda order: st.sampled_from([order, order[:1], []]))
    )
)
def test_streak_is_that_of_all_the_dates_played(days_of_play):
    """On each day, one plays some of the three boards then open."""
    found, played = None, set()
    for number, boards in enumerate(days_of_play):
        for board in boards:
            played.add(day := date(2026, 1, 1) + timedelta(number + board))
            found = streaks.joint(found, Streak(day, 1))
            days = next(
                n for n in range(len(played) + 1) if max(played) - timedelta(n) not in played
            )
            assert (found.last, found.days) == (max(played), days)


def test_move_on_a_daily_board_reads_no_more_than_its_player(client, monkeypatch):
    post(client, "/new", daily=True)
    play(client, 1)
    monkeypatch.delattr(Database, "connect")  # a move's one read and one write go through `run`
    assert play(client, 3)["moves"] >= 3


def test_closed_board_is_played_as_practice(app, client, pass_days):
    in_time = finished(app.test_client(), daily=True)
    day = in_time["daily"]
    pass_days(AFTER_CLOSING)
    for _ in range(2):
        state = finished(client, daily=True, day=day)
        assert (state["board"], state["daily"]) == (in_time["board"], day)
        assert (state["standing"], state["best"], state["submittable"]) == ("practice", 0, False)
    status = client.get(f"/daily?day={day}").json
    assert (status["closed"], status["streak"], status["game"]) == (True, 0, None)
    assert client.get("/games").json["totals"]["games"] == 2


def test_choosing_a_missed_day_again_goes_on_with_its_practice(client):
    post(client, "/new", daily=True, day="2026-06-01")
    begun = play(client, 5)
    assert post(client, "/new", daily=True, day="2026-06-01") == begun
    assert post(client, "/new", daily=True, day="2026-06-02")["moves"] == 0


def test_closed_board_resumes_an_unfinished_attempt_and_then_is_practice(client, pass_days):
    attempt = post(client, "/new", daily=True)
    play(client, 5)
    post(client, "/new")
    pass_days(AFTER_CLOSING)
    ended = finished(client, daily=True, day=attempt["daily"])
    assert (ended["id"], ended["standing"]) == (attempt["id"], "casual")
    assert post(client, "/new", daily=True, day=attempt["daily"])["standing"] == "practice"
    assert client.get(f"/daily?day={attempt['daily']}").json["game"]["id"] == attempt["id"]


def test_attempt_is_found_after_its_players_row_was_damaged(client, database):
    attempt = post(client, "/new", daily=True)
    with database.connect() as connection:
        connection.execute(players.update(), {"data": b"["})
    assert post(client, "/new", daily=True)["id"] == attempt["id"]


def test_copy_of_a_submitted_daily_cannot_be_submitted(client):
    first = finished(client, daily=True)
    post(client, f"/games/{first['id']}/submit", name="Me")
    post(client, "/undo")
    response = client.post(f"/games/{post(client, '/redo')['id']}/submit", json={"name": "Me"})
    assert refusal(response) == (409, "not_possible")
    assert post(client, "/new", daily=True)["id"] == first["id"]
