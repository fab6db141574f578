"""The slow-work process under real servers."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.serving.asgi import THREADS
from harness.client import Client
from harness.server import FLASK, GUNICORN, Server, has_ended, wait_until

pytestmark = pytest.mark.slow


def child_of(server):
    (child,) = (one for one in server.family() if "game.slow.child" in one.cmdline())
    return child


def hint(server):
    with Client(server.port) as player:
        player.post("/new", size=3)
        return player.post("/hint").status


@pytest.mark.parametrize("command", [FLASK, GUNICORN], ids=["flask", "gunicorn"])
def test_child_serves_under_any_server_and_ends_with_its_worker(tmp_path, command):
    with Server(tmp_path, command) as server:
        assert hint(server) == 200
        child = child_of(server)
        child.parent().kill()
        wait_until(lambda: has_ended(child))


def test_requests_that_wait_for_the_child_leave_the_threads_to_moves(tmp_path):
    with Server(tmp_path, GAME_WORKERS="1") as server, Client(server.port) as player:
        assert player.get("/preview.png").status == 200
        child, waiting = child_of(server), 2 * THREADS
        worker = child.parent()
        assert "PIL" not in Path(f"/proc/{worker.pid}/maps").read_text()
        usual = worker.num_threads()
        child.suspend()
        with ThreadPoolExecutor(waiting) as pool:
            hints = [pool.submit(hint, server) for _ in range(waiting)]
            wait_until(lambda: worker.num_threads() >= usual + waiting - 1)
            player.post("/new")
            assert player.post("/moves", dirs=["left", "right"]).json["moved"]
            assert not any(one.done() for one in hints)
            child.resume()
        assert {one.result() for one in hints} == {200}
        wait_until(lambda: worker.num_threads() <= usual)
