import flask
import pytest

from game import Game
from game.play import moving
from game.play.move_log import MoveLog
from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import finish, play, played, post, random_keys, refusal, state_of


def test_new_game_takes_the_defaults(client):
    state = client.post("/new").json
    assert state["rules"] == {"size": 4, "spawn": "even", "goal": 2048}
    assert sum(value > 0 for row in state["board"] for value in row) == 2
    assert (state["score"], state["moves"], state["ranked"]) == (0, 0, True)
    assert client.get("/state").json == state


def test_state_says_what_each_key_would_do(client):
    assert post(client, "/new", board=grid("0 2 0 2"))["next"] == {
        "left": {"slides": [[1, 0], [3, 0]], "merges": [[0, 4]], "gained": 4},
        "right": {"slides": [[1, 3]], "merges": [[3, 4]], "gained": 4},
        "down": {"slides": [[1, 13], [3, 15]], "merges": [], "gained": 0},
        "up": None,
    }


def test_step_is_its_next_entry_with_the_new_tile(client):
    before = post(client, "/new", board=grid("0 2 0 2"))
    after = client.post("/move/LeFt").json
    (step,) = after["steps"]
    cell, value = step.pop("spawn")
    assert step == {**before["next"]["left"], "dir": "left"}
    assert after["board"][cell // 4][cell % 4] == value
    assert (after["moved"], after["rev"], after["score"]) == (True, before["rev"] + 1, 4)


def test_dead_direction_is_no_error_and_no_change(client):
    before = post(client, "/new", board=grid("2"))
    assert post(client, "/move/up") == {**before, "moved": False, "steps": []}


@pytest.mark.parametrize("size", range(3, 9))
def test_server_plays_as_the_engine_does(client, size):
    start, keys = {"size": size, "spawn": "classic", "seed": "same"}, random_keys(256)
    post(client, "/new", **start)
    state, game = post(client, "/moves", dirs=keys), played(keys, **start)
    assert (state["board"], state["score"]) == (game.board.rows, game.score)
    assert len(state["steps"]) == state["moves"] == game.moves


def test_win_and_game_over_are_reported(client):
    post(client, "/new", board=ABOUT_TO_WIN)
    assert post(client, "/move/left")["won"]
    post(client, "/new", board=ABOUT_TO_LOSE)
    assert post(client, "/move/left")["over"]


def test_rev_grows_across_games(client):
    assert [post(client, "/new")["rev"] for _ in range(3)] == [1, 2, 3]


def test_best_is_kept_for_each_size_and_spawn_rule(client):
    post(client, "/new", size=3)
    score = finish(client)["score"]
    assert post(client, "/new", size=3)["best"] == score > 0
    assert post(client, "/new", size=3, spawn="classic")["best"] == 0
    assert post(client, "/new")["best"] == 0


@pytest.mark.parametrize("start", [{"seed": "mine"}, {"seed": ""}, {"board": ABOUT_TO_WIN}])
def test_chosen_start_is_unranked_and_never_raises_best(client, start):
    post(client, "/new", **start)
    state = play(client, 30)
    assert (state["ranked"], state["best"]) == (False, 0)


def test_game_lives_in_the_flask_session_and_its_seed_stays_there(client):
    with client:
        response = client.post("/new")
        game = flask.session["player"].game
    assert response.json["board"] == Game.new(seed=game.seed).board.rows
    for answer in (response, client.get("/"), client.post("/move/left")):
        assert game.seed not in f"{answer.headers}{answer.text}"


def test_game_survives_a_restart(client, make_app):
    post(client, "/new")
    state = play(client, 10)
    later = make_app().test_client()
    later.set_cookie("twenty48", client.get_cookie("twenty48").value)
    assert later.get("/state").json == state


def test_visitors_never_share_a_game(app):
    one, other = app.test_client(), app.test_client()
    for visitor in (one, other):
        visitor.set_cookie("twenty48", "chosen-by-the-visitor")
    post(one, "/new")
    before = post(other, "/new")
    assert play(one, 5)["id"] != before["id"]
    assert other.get("/state").json == before


def test_every_move_of_a_long_game_is_kept(client, database):
    post(client, "/new", size=8, seed="long")
    state = play(client, 600)
    with client.session_transaction() as session:
        log = MoveLog(database, session["player"].game)
    letters, _ = log.moves(0, 600)
    keys = [{"L": "left", "R": "right", "U": "up", "D": "down"}[letter] for letter in letters]
    assert played(keys, size=8, seed="long").board.rows == state["board"]
    assert log.position(256) == played(keys[:256], size=8, seed="long").position


def test_game_is_refused_beyond_its_longest(client, monkeypatch):
    assert moving.MOST_MOVES >= 500_000
    monkeypatch.setattr(moving, "MOST_MOVES", 20)
    post(client, "/new", size=8)
    state = play(client, 20)
    response = client.post("/moves", json={"dirs": ["left", "right"]})
    assert refusal(response) == (409, "not_possible")
    assert "at most 20 moves" in response.json["message"]
    assert client.get("/state").json == state_of(state)
