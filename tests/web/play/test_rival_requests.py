"""Another request from the same player gets in at the worst moment."""

import pytest

from game import slow
from game.store import chunks, players
from game.store.errors import Unavailable
from tests.playing import finished, play, post, practise, review


@pytest.fixture
def rival(app, client):
    """The same player in another tab, from the moment when this is called."""

    def open_tab():
        tab = app.test_client()
        tab.set_cookie("twenty48", client.get_cookie("twenty48").value)
        return tab

    return open_tab


def overtake(monkeypatch, act, times):
    """Let `act` get in ahead of each of the next saves."""
    save, left = players.save, [times]

    def overtaken(*arguments):
        if left[0]:
            remaining, left[0] = left[0] - 1, 0
            act()
            left[0] = remaining
        return save(*arguments)

    monkeypatch.setattr(players, "save", overtaken)
    return left


@pytest.mark.parametrize(("action", "jobs"), [("submit", 1), ("review", 2)])
def test_slow_work_is_done_once_however_often_the_save_is_overtaken(
    client, rival, monkeypatch, action, jobs
):
    game_id = finished(client)["id"]
    post(client, "/new", size=8)
    tab = rival()
    ask = {
        "submit": lambda: post(client, f"/games/{game_id}/submit", name="Me"),
        "review": lambda: review(client, game_id),
    }[action]
    calls, run = [], slow.run
    monkeypatch.setattr(slow, "run", lambda *given: calls.append(given) or run(*given))
    left = overtake(monkeypatch, lambda: post(tab, "/moves", dirs=["left", "right"]), times=5)
    ask()
    assert (len(calls), left) == (jobs, [0])


def test_hint_is_for_the_board_that_it_comes_with(client, rival, monkeypatch):
    post(client, "/new", size=8)
    tab = rival()
    left = overtake(monkeypatch, lambda: post(tab, "/moves", dirs=["left", "right"]), times=5)
    answer = post(client, "/hint")
    assert left == [0] and answer["moves"] >= 5
    assert answer["hint"] == post(client, "/analyse", board=answer["board"])["hint"]


@pytest.mark.parametrize("moves", [63, 64, 65])
def test_nothing_is_read_after_a_change_is_saved(client, database, monkeypatch, moves):
    game_id = finished(client, size=3)["id"]
    post(client, "/new", size=8)
    play(client, moves - 1)
    way = next(way for way, slide in client.get("/state").json["next"].items() if slide)
    save = players.save

    def gone(*_):
        raise Unavailable("gone")

    def save_and_go(*arguments):
        saved = save(*arguments)
        for name in ("connect", "run"):
            outage.setattr(database, name, gone)
        return saved

    monkeypatch.setattr(players, "save", save_and_go)
    requests = [(path, {}) for path in (f"/move/{way}", "/undo", "/redo", "/hint", "/new")]
    requests += [("/restore", {}), (f"/games/{game_id}/share", {})]
    answers = []
    for path, body in [*requests, (f"/games/{game_id}/submit", {"name": "Me"})]:
        with monkeypatch.context() as outage:
            answers.append(post(client, path, **body))
    moved, undone, redone, *_ = answers
    assert moved["steps"] == [undone["undone"]] == redone["steps"]


def test_repeat_never_answers_with_the_steps_of_a_rivals_moves(client, rival, monkeypatch):
    post(client, "/new", size=8, seed="race")
    play(client, 64)
    post(client, "/undo")
    first = post(client, "/redo", key="k")
    tab, load = rival(), chunks.load

    def rewritten_meanwhile(*arguments):
        monkeypatch.setattr(chunks, "load", load)
        ways = post(tab, "/undo")["next"]
        other = next(way for way in ways if ways[way] and way != first["steps"][0]["dir"])
        post(tab, f"/move/{other}")
        return load(*arguments)

    monkeypatch.setattr(chunks, "load", rewritten_meanwhile)
    again = client.post("/redo", json={"rev": first["rev"] - 1}, headers={"Idempotency-Key": "k"})
    assert again.json["error"] == "stale"


def test_two_undos_from_one_ending_make_one_copy(client, rival, monkeypatch):
    ended, tab, rivals = finished(client, size=5), rival(), []
    overtake(monkeypatch, lambda: rivals.append(post(tab, "/undo")), times=1)
    state = post(client, "/undo")
    assert (state["id"], state["moves"]) == (rivals[0]["id"], ended["moves"] - 2)


def test_practice_copy_unranks_a_game_that_moved_on_while_it_was_made(client, rival, monkeypatch):
    game_id, tab, rivals = post(client, "/new", size=8)["id"], rival(), []
    play(client, 60)
    overtake(monkeypatch, lambda: rivals.append(play(tab, 70)), times=1)
    assert practise(client, game_id)["moves"] == 60
    state = post(client, "/restore", id=game_id)
    assert (state["board"], state["ranked"]) == (rivals[0]["board"], False)
