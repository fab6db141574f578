"""A browser keeps its player, whatever else is in its cookies."""

import pytest

from game.store import devices
from game.web.session import session_id
from tests.playing import play, post, refusal, sqlite_only


@sqlite_only
@pytest.mark.parametrize(
    "header",
    [
        "city=Z\xc3\xbcrich; {ours}",
        "{ours}; city=Z\xfcrich",
        'quote="open; {ours}; other="x',
        'json={{"a":"b;c"}}; {ours}',
        "nameless; =; {ours};",
        "twenty48=from-another-path; {ours}",
        "{ours}; twenty48=from-another-path",
    ],
)
def test_other_cookies_do_not_hide_the_player(app, client, header):
    state = post(client, "/new")
    cookie = header.format(ours=f"twenty48={client.get_cookie('twenty48').value}")
    browser = app.test_client(use_cookies=False)
    assert browser.get("/state", headers={"Cookie": cookie}).json == state


@sqlite_only
def test_two_servers_on_one_host_name_both_keep_their_player(make_app, tmp_path):
    first, second = (make_app(data_dir=tmp_path / name).test_client() for name in "ab")

    def go(origin, target):
        target.set_cookie("twenty48", origin.get_cookie("twenty48").value)

    post(first, "/new")
    go(first, second)
    post(second, "/new")
    there = play(second, 5)
    go(second, first)
    here = play(first, 3)
    go(first, second)
    assert second.get("/state").json == there
    post(second, "/forget")
    go(second, first)
    assert first.get("/state").json == here


@sqlite_only
def test_cookie_stays_small_however_many_servers_have_added_to_it(client):
    client.set_cookie("twenty48", ".".join(f"{n:043}" for n in range(80)))
    state = post(client, "/new")
    assert len(client.get_cookie("twenty48").value) < 1000
    assert client.get("/state").json == state


def test_sessions_of_one_player_share_the_game_and_end_with_the_player(app, client, database):
    post(client, "/new")
    with client.session_transaction() as session:
        player = session["player"]
    assert player.id != session_id(client.get_cookie("twenty48").value)
    with database.transaction() as connection:
        devices.add_joined(player.id, session_id("phone"), devices.Label(), connection)
    phone = app.test_client()
    phone.set_cookie("twenty48", "phone")
    assert play(phone, 4) == client.get("/state").json
    post(client, "/forget")
    assert refusal(phone.get("/state")) == (404, "no_game")
