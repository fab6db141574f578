"""The queue and the budget that all slow requests share."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from game import slow
from game.web import openapi, rate_limits, turns
from tests.playing import finished, post, refusal, sqlite_only

pytestmark = sqlite_only

BOARD = {"text": "2 2 0 / 0 0 0 / 0 0 0"}


def analyse(app, address):
    return app.test_client().post("/analyse", json=BOARD, environ_base={"REMOTE_ADDR": address})


@pytest.fixture
def holding(monkeypatch):
    """`holding(ask)` starts a request, and keeps it in its first job until the test ends."""
    run, entered, over = slow.run, threading.Semaphore(0), threading.Event()
    here, held = threading.current_thread(), []

    def run_later(*call):
        if threading.current_thread() is not here:
            entered.release()
            over.wait()
        return run(*call)

    def hold(ask):
        held.append(pool.submit(ask))
        assert entered.acquire(timeout=30)

    monkeypatch.setattr(slow, "run", run_later)
    with ThreadPoolExecutor() as pool:
        yield hold
        over.set()
    assert {request.result().status_code for request in held} == {200}


def slow_requests(client):
    """One of each kind, to be made later."""
    game = f"/games/{finished(client)['id']}"
    link = post(client, f"{game}/share")["url"]
    post(client, "/new")
    gets = [f"{game}/review", "/export", "/preview.png", f"{link}/preview.png", "/openapi.json"]
    posts = ["/hint", "/analyse", "/puzzles/1-0", f"{game}/submit", f"{game}/result", "/import"]
    return [("GET", path) for path in gets] + [("POST", path) for path in posts]


@pytest.mark.parametrize("bound", [("MOST_OF_ONE_ASKER", 1), ("WAIT_SECONDS", 0)])
def test_player_has_one_slow_request_at_a_time_and_plays_on(
    app, client, holding, monkeypatch, bound
):
    requests, tab = slow_requests(client), app.test_client()
    tab.set_cookie("twenty48", client.get_cookie("twenty48").value)
    monkeypatch.setattr(turns, *bound)
    holding(lambda: tab.post("/analyse", json=BOARD))
    for method, path in requests:
        refused = client.open(path, method=method)
        assert refusal(refused) == (503, "unavailable") and refused.headers["Retry-After"], path
    assert post(client, "/moves", dirs=["left", "right"])["ranked"]
    assert analyse(app, "127.0.0.1").status_code == 200  # another asker at the same address


def test_queue_is_bounded_over_all_askers(app, holding, monkeypatch):
    monkeypatch.setattr(turns, "MOST_REQUESTS", 2)
    holding(lambda: analyse(app, "192.0.2.1"))
    assert [analyse(app, "192.0.2.2").status_code for _ in range(3)] == [200] * 3
    holding(lambda: analyse(app, "192.0.2.2"))
    assert refusal(analyse(app, "192.0.2.3")) == (503, "unavailable")


def test_class_of_thirty_with_no_cookies_is_served_at_once(app):
    with ThreadPoolExecutor(30) as pool:
        answers = pool.map(analyse, [app] * 30, ["192.0.2.1"] * 30)
    assert {answer.status_code for answer in answers} == {200}


@pytest.mark.parametrize("enabled", [True, False])
def test_time_in_the_child_is_charged_to_the_asker_even_for_junk(make_app, monkeypatch, enabled):
    monkeypatch.setattr(rate_limits, "SLOW_WORK", rate_limits.Limit("slow", 0, 3600))
    monkeypatch.setattr("game.slow.parent.time", SimpleNamespace(thread_time=lambda: 0))
    app = make_app(rate_limit=enabled)
    junk = app.test_client().post("/import", data="x", environ_base={"REMOTE_ADDR": "2001:db8::1"})
    assert junk.status_code == 400
    assert analyse(app, "2001:db8::2").status_code == (429 if enabled else 200)
    assert analyse(app, "192.0.2.1").status_code == 200


def test_request_whose_process_dies_changes_nothing_and_can_be_repeated(client, monkeypatch):
    state, run = post(client, "/new"), slow.run
    with monkeypatch.context() as dying:
        dying.setattr(slow, "run", lambda *_: run(os._exit, 1))
        assert refusal(client.post("/hint")) == (503, "unavailable")
    assert client.get("/state").json == state
    assert post(client, "/hint")["hinted"]


def test_description_is_built_once_for_any_prefix(client, monkeypatch):
    first = client.get("/openapi.json").json
    monkeypatch.setattr(openapi, "shape_of", None)
    again = client.get("/openapi.json", base_url="http://localhost/2048").json
    assert again == first | {"servers": [{"url": "/2048"}]}
