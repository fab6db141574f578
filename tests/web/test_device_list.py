"""Telling a player's devices apart, and signing one out."""

import pytest
from sqlalchemy import select

from game.play.devices.labels import label_of
from game.store import devices, tables
from game.web.session import session_id
from tests.playing import play, post, refusal, use_key

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"


@pytest.fixture
def phone(app, client):
    post(client, "/new")
    phone = app.test_client()
    phone.environ_base["HTTP_USER_AGENT"] = IPHONE
    use_key(phone, post(client, "/link")["key"])
    return phone


def listed(client):
    return client.get("/devices/list").json


def sign_out(client, place):
    return post(client, f"/devices/{listed(client)['devices'][place]['id']}/sign-out")


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        (IPHONE, ("Safari", "iPhone")),
        ("(iPad; CPU OS 17_5 like Mac OS X) CriOS/126.0 Safari/604.1", ("Chrome", "iPad")),
        ("(Linux; Android 10; K) Chrome/126.0 Mobile Safari/537.36", ("Chrome", "Android")),
        ("(Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0", ("Edge", "Windows")),
        ("(Macintosh; Intel Mac OS X 14.5) Gecko/20100101 Firefox/128.0", ("Firefox", "Mac")),
        ("curl/8.5.0", (None, None)),
    ],
)
def test_label_is_what_a_player_would_call_the_browser(user_agent, label):
    assert label_of(user_agent) == label


def test_list_begins_with_this_browser_and_shows_no_session(client, phone):
    own, other = listed(client)["devices"]
    assert own["current"] and listed(phone)["devices"][0] == other | {"current": True}
    assert (other["browser"], other["system"], other["current"]) == ("Safari", "iPhone", False)
    assert other["added"].startswith("2026-06-15T12:")
    assert other["id"] not in session_id(phone.get_cookie("twenty48").value)


def test_only_a_player_who_has_done_something_has_progress(client):
    assert listed(client) == {
        "devices": [],
        "browsers": 0,
        "linked": False,
        "has_progress": False,
        "signed_out": False,
    }
    post(client, "/new")
    assert not listed(client)["has_progress"]
    play(client, 1)
    assert listed(client)["has_progress"]


def test_browser_can_sign_itself_out_but_not_a_stranger(app, client, phone):
    stranger = app.test_client()
    post(stranger, "/new")
    address = f"/devices/{listed(phone)['devices'][0]['id']}/sign-out"
    assert refusal(stranger.post(address)) == (404, "not_found")
    answer = post(phone, address)
    assert (answer["linked"], answer["browsers"]) == (False, 1)
    assert refusal(phone.get("/state")) == (404, "no_game")
    assert refusal(client.post(address)) == (404, "not_found")


@pytest.mark.parametrize("all_others", [False, True])
def test_signed_out_browser_is_told_until_it_joins_again(client, phone, all_others):
    post(client, "/unlink") if all_others else sign_out(client, 1)
    assert phone.get("/state").json["signed_out"]
    assert post(phone, "/forget") == {"deleted": False, "signed_out": True}
    post(phone, "/new")
    assert post(phone, "/forget") == {"deleted": True, "signed_out": True}
    assert listed(phone)["signed_out"]
    use_key(phone, post(client, "/link")["key"])
    assert not listed(phone)["signed_out"]
    assert post(phone, "/forget") == {"deleted": True}


@pytest.mark.parametrize("first_request", ["GET /", "GET /state", "POST /new"])
def test_name_goes_when_another_browser_finds_its_player_deleted(client, phone, first_request):
    phone.set_cookie("twenty48_preferences", "theme=dark&name=Ann")
    phone.get("/")
    assert "Ann" in phone.get_cookie("twenty48_preferences").value
    post(client, "/forget")
    method, path = first_request.split()
    phone.open(path, method=method)
    assert phone.get_cookie("twenty48_preferences").value == "theme=dark"
    assert not listed(phone)["signed_out"]


def test_signed_out_browsers_are_bounded_and_go_with_the_player(app, client, database, monkeypatch):
    monkeypatch.setattr(devices, "MOST_SIGNED_OUT", 2)
    post(client, "/new")
    for _ in range(3):
        use_key(app.test_client(), post(client, "/link")["key"])
        sign_out(client, 1)
    assert len(database.read(select(tables.signed_out))) == 2
    post(client, "/forget")
    assert not database.read(select(tables.signed_out))


def test_signed_out_browser_cannot_come_back_by_the_link_in_its_history(client, phone):
    key = post(client, "/link")["key"]
    assert sign_out(client, 1)["linked"] is False
    assert refusal(phone.post("/join", json={"key": key})) == (404, "not_found")


def test_each_browser_has_the_time_when_it_was_last_used(app, client, pass_days):
    def times():
        return [(one["added"][11:16], one["last_used"][11:16]) for one in listed(client)["devices"]]

    phone = app.test_client()
    post(phone, "/new")
    pass_days(9 / 1440)
    post(client, "/new")
    use_key(phone, post(client, "/link")["key"])
    assert times() == [("12:09", "12:09"), ("12:00", "12:09")]
    for use, time in ((lambda: phone.get("/state"), "13:09"), (lambda: play(phone, 1), "14:09")):
        pass_days(1 / 24)
        use()
        assert times()[1] == ("12:00", time)
