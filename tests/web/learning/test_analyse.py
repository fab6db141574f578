import pytest

from tests.grids import ABOUT_TO_LOSE, filled, grid
from tests.playing import finish, finished, play, post, refusal, sqlite_only

TEXT = "4 16 2 2 / 2 8 4 0 / 4 16 64 8 / 256 2 8 4"


def test_analysis_is_the_hint_and_needs_no_player(client):
    response = client.post("/analyse", json={"text": f"Move 90\n{TEXT}", "spawn": "classic"})
    assert "Set-Cookie" not in response.headers
    assert refusal(client.get("/state")) == (404, "no_game")
    post(client, "/new", board=grid(TEXT), spawn="classic")
    assert response.json == {
        "board": grid(TEXT),
        "hint": post(client, "/hint")["hint"],
        "verdict": None,
    }


def test_analysis_changes_nothing(client):
    state = post(client, "/new")
    for size in (3, 4, 8):
        assert post(client, "/analyse", board=filled(size, [2, 2, 2**20]))["hint"]["reason"]
    assert client.get("/state").json == state


@sqlite_only
@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ({}, {}),
        ({"text": TEXT, "board": ABOUT_TO_LOSE}, {}),
        ({"text": ""}, {"cause": "empty"}),
        ({"board": []}, {"cause": "empty"}),
        ({"board": [[2, 2], [2, 2]]}, {"cause": "size"}),
        ({"board": [[2, 0, 0], [0, 0], [0, 0, 0]]}, {"cause": "row_length", "row": 2}),
        ({"board": grid("2 / -4")}, {"cause": "bad_cell", "row": 2, "cell": "-4"}),
        ({"text": TEXT.replace("64", "65")}, {"cause": "bad_cell", "row": 3, "cell": "65"}),
    ],
)
def test_unreadable_board_is_refused_with_its_cause(client, body, fields):
    response = client.post("/analyse", json=body)
    answer = response.json
    assert response.status_code == 400 and answer.pop("message")
    assert answer == {"error": "bad_request", **fields}


@sqlite_only
def test_stuck_board_has_no_move(client):
    stuck = client.post("/analyse", json={"text": "2 4 2 / 4 2 4 / 2 4 2"})
    assert refusal(stuck) == (409, "not_possible")


def flags(client, path):
    replay = client.get(path).json
    return replay["analysable"], replay["reviewable"]


@sqlite_only
@pytest.mark.parametrize(
    ("start", "help_taken", "in_progress", "at_the_end"),
    [
        ({}, None, False, (True, True)),
        ({}, "/undo", True, (True, True)),
        ({}, "/hint", True, (True, True)),
        ({"seed": "known"}, None, True, (True, True)),
        ({"seed": "known", "size": 3}, None, False, (False, False)),
        ({"daily": True}, "/hint", False, (False, True)),
    ],
)
def test_game_that_is_still_ranked_is_not_analysable(
    client, start, help_taken, in_progress, at_the_end
):
    path = f"/games/{post(client, '/new', **start)['id']}/replay"
    play(client, 3)
    if help_taken:
        post(client, help_taken)
    assert flags(client, path) == (in_progress, False)
    finish(client)
    assert flags(client, path) == at_the_end


@sqlite_only
def test_shared_daily_game_is_analysable_once_its_day_is_over(app, client, pass_days):
    game = f"/games/{finished(client, daily=True)['id']}"
    url = post(client, f"{game}/share")["url"]
    pass_days(2)
    assert flags(client, f"{game}/replay") == (True, True)
    assert flags(app.test_client(), f"{url}/frames") == (True, True)
