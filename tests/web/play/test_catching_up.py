"""Moves made with no connection land exactly once, and cost no other device a move."""

import random

import pytest

from game import Game, Record
from tests.playing import ROUND, finished, play, post, refusal, state_of


def offline(state, count, seed=0):
    """The body that sends so many moves made from a state, and the board that they lead to."""
    chance, game = random.Random(seed), Game.new(board=state["board"], seed=f"page {seed}")
    steps = []
    while len(steps) < count and not game.over:
        game, step = game.move(chance.choice(game.board.directions))
        steps.append(step)
    body = {"dirs": [step.direction for step in steps], "tiles": [step.spawn for step in steps]}
    start = {"id": state["id"], "moves": state["moves"], "board": state["board"]}
    return body | {"from": start}, game.board.rows


def listed(client):
    return {game["id"]: game for game in client.get("/games").json["games"]}


def replayed(client, game_id):
    return Game.replay(Record.from_json(client.get(f"/games/{game_id}/record").data))


@pytest.fixture
def state(client):
    post(client, "/new", size=6)
    return play(client, 60)


def test_moves_land_count_for_best_and_the_server_deals_again(client, state):
    body, board = offline(state, 100)
    landed = post(client, "/moves", **body, seconds=50)
    assert (landed["id"], landed["board"], landed["best"]) == (state["id"], board, landed["score"])
    assert (landed["standing"], landed["unranked_because"]) == ("casual", "offline")
    assert landed["seconds"] == pytest.approx(state["seconds"] + 50)
    later = play(client, 200)
    assert replayed(client, state["id"]).board.rows == later["board"]
    for _ in range(41):
        undone = post(client, "/undo")
    assert undone["undone"]["spawn"] == list(body["tiles"][-1])


@pytest.mark.parametrize("meanwhile", ["nothing", "/moves", "/new", "/undo"])
def test_repeat_changes_nothing_however_late(client, state, meanwhile):
    body, _ = offline(state, 30)
    post(client, "/moves", "once", **body, rev=state["rev"])
    if meanwhile != "nothing":
        post(client, meanwhile, **({"dirs": ROUND} if meanwhile == "/moves" else {}))
    before = client.get("/state").json, listed(client)
    assert post(client, "/moves", "once", **body, rev=state["rev"])["landed_in"] == state["id"]
    assert (client.get("/state").json, listed(client)) == before


def test_late_repeat_of_moves_that_were_since_undone_makes_no_copy(client, state):
    first, _ = offline(state, 5)
    rev = post(client, "/moves", "first", **first)["rev"]
    now = post(client, "/moves", "second", **offline(state, 9, seed=1)[0], rev=rev)
    assert post(client, "/moves", "first", **first)["board"] == now["board"]
    assert list(listed(client)) == [state["id"]]


def test_longer_version_lands_only_what_is_new(client, state):
    post(client, "/moves", **offline(state, 10)[0])
    body, board = offline(state, 25)
    assert post(client, "/moves", **body)["board"] == board
    assert client.get("/games").json["totals"]["moves"] == 85


def test_game_that_went_on_elsewhere_keeps_its_moves_and_a_copy_gets_these(client, state):
    elsewhere = play(client, 140)
    body, board = offline(state, 80)
    copy = post(client, "/moves", **body, rev=state["rev"])
    assert (copy["continues"], copy["board"], copy["standing"]) == (state["id"], board, "casual")
    assert post(client, "/moves", **body)["landed_in"] == copy["id"]
    longer, board = offline(state, 90)
    assert post(client, "/moves", **longer)["id"] == copy["id"]
    games = listed(client)
    assert (len(games), games[state["id"]]["ranked"]) == (2, True)
    assert replayed(client, state["id"]).board.rows == elsewhere["board"]
    assert replayed(client, copy["id"]).board.rows == board
    assert client.get("/games").json["totals"]["games"] == 1


def test_moves_whose_answer_was_lost_give_way_to_those_that_the_player_saw(client, state):
    post(client, "/moves", "lost", dirs=ROUND, rev=state["rev"])
    body, board = offline(state, 20)
    body["from"]["unanswered"] = "lost"
    assert post(client, "/moves", **body, rev=state["rev"])["board"] == board
    assert list(listed(client)) == [state["id"]]


def test_undo_made_offline_lands_in_the_same_game(client, state):
    later = play(client, 70)
    undone = post(client, "/moves", **offline(state, 0)[0], rev=later["rev"])
    assert (undone["id"], undone["board"], undone["ranked"]) == (state["id"], state["board"], False)


def test_ranked_ending_is_not_changed_by_moves_from_before_it(client):
    ended = finished(client, size=3)
    frame = client.get(f"/games/{ended['id']}/replay?start=5").json["frames"][0]
    body, _ = offline({"id": ended["id"], "moves": 5, "board": frame["board"]}, 3)
    assert post(client, "/moves", **body, rev=ended["rev"])["continues"] == ended["id"]
    assert post(client, f"/games/{ended['id']}/submit", name="Me")["score"] == ended["score"]


def test_position_that_another_device_took_back_is_refused_and_the_whole_game_lands(client):
    opening = post(client, "/new", size=6)
    seen = play(client, 20)
    record = replayed(client, seen["id"]).record
    for _ in range(10):
        post(client, "/undo")
    post(client, "/moves", dirs=["up", "right"] * 10)
    assert refusal(client.post("/moves", json=offline(seen, 5)[0])) == (409, "not_possible")
    ways = [next(way for way in ROUND if way[0] == letter.lower()) for letter in record.moves]
    tiles = [((byte - 1) // 2, 4 - byte % 2 * 2) for byte in record.tiles]
    whole = post(client, "/moves", **offline(opening, 0)[0] | {"dirs": ways, "tiles": tiles})
    assert (whole["board"], whole["continues"]) == (seen["board"], seen["id"])


def test_server_dealt_moves_are_known_to_have_landed_or_else_stale(client, state):
    run = {"dirs": ROUND, "rev": state["rev"], "from": {"id": state["id"], "moves": 60}}
    assert post(client, "/moves", "run", **run)["ranked"]
    assert post(client, "/moves", "run", **run | {"dirs": ROUND * 2}, extend=True)["moves"] == 68
    now = play(client, 90)
    assert state_of(post(client, "/moves", "run", **run)) == now | {"landed_in": state["id"]}
    assert refusal(client.post("/moves", json=run | {"dirs": ROUND[::-1]})) == (409, "stale")


@pytest.mark.parametrize(
    ("dirs", "tiles", "said"),
    [
        (["right", "down"], [[0, 2], [8, 2]], "Move 2 (down) breaks the rules"),
        (["right"], [[0, 8]], "2 or 4, not 8"),
        (["right"], [[9, 2]], "9 is none"),
        (["right"], [[-1, 2]], "-1 is none"),
        (["left"], [[1, 2]], "Move 1 (left) changes nothing"),
        (["right"], [], "for each direction"),
    ],
)
def test_move_against_the_rules_is_named_and_nothing_changes(client, dirs, tiles, said):
    state = post(client, "/new", board=[[2, 0, 0], [0, 0, 0], [0, 0, 0]])
    answer = client.post("/moves", json={"dirs": dirs, "tiles": tiles, "from": {"id": state["id"]}})
    assert refusal(answer) == (400, "bad_request") and said in answer.json["message"]
    assert client.get("/state").json == state


def test_game_begun_offline_arrives_once(client):
    post(client, "/new")
    start = {"size": 3, "spawn": "classic", "tiles": [[0, 2], [4, 4]]}
    begun = post(client, "/new", "begun", **start)
    assert (begun["board"], begun["standing"]) == ([[2, 0, 0], [0, 4, 0], [0, 0, 0]], "casual")
    body, board = offline(begun, 256)
    assert post(client, "/moves", **body)["over"]
    other = post(client, "/new")
    again = post(client, "/new", "begun", **start)
    assert (again["id"], again["landed_in"]) == (other["id"], begun["id"])
    assert client.get(f"/games/{begun['id']}/replay").json["seed"] is None
    (exported,) = client.get("/export").json["games"]
    assert Game.replay(Record.from_fields(exported["record"])).board.rows == board


@pytest.mark.parametrize("tiles", [[[0, 2]], [[0, 2], [0, 2]], [[0, 2], [16, 2]], [[0, 2], [1, 8]]])
def test_opening_that_no_game_has_is_refused(client, tiles):
    answer = client.post("/new", json={"tiles": tiles})
    assert refusal(answer) == (400, "bad_request") and "tiles" in answer.json["message"]
