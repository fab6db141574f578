"""This week's leaderboard, a player's own entry, and the host's moderators."""

import time

import pytest

from game.cli import main
from tests.playing import finish, finished, join, post, refusal, submit

BOARD = "/leaderboard?size=3"


@pytest.fixture
def command(tmp_path, database_url, monkeypatch, capsys):
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)

    def run(*words):
        main(words)
        return capsys.readouterr().out.strip()

    return run


def listed(client, period="all", field="name"):
    return [one[field] for one in client.get(f"{BOARD}&period={period}").json["entries"]]


def newcomer(app):
    client = app.test_client()
    post(client, "/new")
    return client


def appoint(client, link):
    return client.post("/moderator", json={"secret": link.rpartition("/")[2]})


def test_week_begins_afresh_on_monday_and_takes_a_score_below_ones_best(client, pass_days):
    low, high = sorted((finished(client, size=3) for _ in "ab"), key=lambda one: one["score"])
    assert low["score"] < high["score"]
    entry = submit(client, high, "Ann").json
    assert entry["seconds"] == high["seconds"] is not None
    pass_days(6.4)  # from Monday noon
    assert listed(client, "week", "score") == [high["score"]]
    pass_days(0.2)
    week = client.get(f"{BOARD}&period=week").json
    assert (week["entries"], week["offer"]["game"]["id"]) == ([], low["id"])
    assert not submit(client, low, "Ann").json["listed"]
    assert listed(client, "week", "score") == [low["score"]]
    assert listed(client, "all", "id") == [entry["id"]]
    for state, period in ((low, "week"), (high, "all")):
        standing = client.get(f"/games/{state['id']}/standing?period=week").json
        assert (standing["period"], standing["listed"], standing["rank"]) == (period, True, 1)
    assert refusal(client.get(f"{BOARD}&period=month")) == (400, "bad_request")


def test_player_renames_and_removes_only_their_own_entry(app, client):
    entry, other = submit(client, finished(client, size=3), "Anm").json, newcomer(app)
    for action, body in (("rename", {"name": "X"}), ("remove", {})):
        assert other.post(f"/entries/{entry['id']}/{action}", json=body).status_code == 404
    assert post(client, f"/entries/{entry['id']}/rename", name=" Ann ") == {"name": "Ann"}
    assert listed(other) == listed(other, "week") == ["Ann"]
    assert other.get(f"{entry['replay']}/results").json["name"] == "Ann"
    post(client, f"/entries/{listed(client, 'week', 'id')[0]}/remove")
    assert listed(other) == listed(other, "week") == []
    assert other.get(f"{entry['replay']}/results").json["name"] is None
    assert submit(client, finished(client, size=3), "Ann").json["rank"] == 1


def test_link_makes_one_browser_a_moderator_for_minutes_until_revoked(app, command, set_clock):
    teacher, pupil, other_device = newcomer(app), newcomer(app), app.test_client()
    link, late = (command("moderator", "https://example.org/2048") for _ in "ab")
    assert link.startswith("https://example.org/2048/#moderator/")
    assert refusal(appoint(app.test_client(), link)) == (404, "no_game")
    assert [appoint(one, link).status_code for one in (teacher, teacher, pupil)] == [200, 200, 404]
    set_clock(time.time() + 11 * 60)
    assert refusal(appoint(pupil, late)) == (404, "not_found")
    join(other_device, teacher)
    shown = [one.get(BOARD).json.get("moderator") for one in (teacher, pupil, other_device)]
    assert shown == [True, None, None]

    entry, unused = submit(pupil, finished(pupil, size=3), "Rude").json, command("moderator")
    assert "1" in command("moderator", "--revoke")
    assert teacher.post(f"/entries/{entry['id']}/remove").status_code == 404
    assert appoint(teacher, unused).status_code == 404


def test_removed_name_goes_everywhere_and_is_refused_however_it_is_written(app, client, command):
    teacher, state = newcomer(app), finished(client, size=3)
    appoint(teacher, command("moderator"))
    sent = post(client, f"/games/{state['id']}/share", name="rude name")["url"]
    entry = submit(client, state, "Rude Name").json
    post(teacher, f"/entries/{entry['id']}/remove")
    assert listed(client) == listed(client, "week") == []
    assert [client.get(f"{one}/results").json["name"] for one in (sent, entry["replay"])] == [
        None
    ] * 2

    again = finished(client, size=3)
    for name in ("Rude Name", "RUDENAME", "r u d e-n.a_m e", "\uff52ude\u200d\u3164name\ufe0f"):
        assert refusal(submit(client, again, name)) == (400, "name_refused")
    entry = submit(client, again, "Prude Name").json
    post(teacher, f"{sent}/challenge")
    for who, path in (
        (client, f"/entries/{entry['id']}/rename"),
        (client, f"/games/{again['id']}/share"),
        (teacher, f"/games/{finish(teacher)['id']}/result"),
    ):
        assert refusal(who.post(path, json={"name": "rudename"})) == (400, "name_refused")
    command("scores", "allow", "RUDE NAME")
    post(client, f"/entries/{entry['id']}/rename", name="Rude Name")


def test_moderator_removes_the_name_on_a_link_and_leaves_the_link(app, client, command):
    teacher = newcomer(app)
    appoint(teacher, command("moderator"))
    sent = post(client, f"/games/{finished(client, size=3)['id']}/share", name="Rude")["url"]
    post(teacher, f"/entries/{sent.rpartition('/')[2]}/remove")
    assert teacher.get(f"{sent}/results").json["name"] is None
    assert refusal(teacher.post("/entries/nobody%00/remove")) == (404, "not_found")


def test_news_of_a_result_does_not_depend_on_the_clock(app, client, set_clock):
    sent = post(client, f"/games/{finished(client, size=3)['id']}/share")["url"]
    for hours in (0, -5):
        set_clock(time.time() + hours * 3600)
        friend = app.test_client()
        post(friend, f"{sent}/challenge")
        post(friend, f"/games/{finish(friend)['id']}/result", name="Friend")
        assert client.get("/challenges").json["sent"][0]["news"]
        assert not post(client, "/challenges/seen")["sent"][0]["news"]
