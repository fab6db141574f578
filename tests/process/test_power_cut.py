"""What was acknowledged is found on a disk that kept only what was synced. See harness/disk.c."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from harness.client import Client
from harness.server import FLASK, GUNICORN, ROOT, SERVE, Server, environment, wait_until
from tests.playing import ROUND, sqlite_only

pytestmark = pytest.mark.services

SERVERS = {
    "granian": SERVE,
    "gunicorn": [*GUNICORN, "--workers", "2", "--threads", "4"],
    "flask": FLASK,
}
PLAYERS = 8
#: The cut comes this many moves of each player after the first checkpoint.
MOVES = 20


@pytest.fixture
def disk(tmp_path):
    """The settings under which a process leaves what it has synced in `tmp_path / "synced"`."""
    library = tmp_path / "disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, ROOT / "harness/disk.c"], check=True)
    (tmp_path / "synced").mkdir()
    return {"LD_PRELOAD": str(library), "SYNCED_FOLDER": str(tmp_path / "synced")}


@sqlite_only
@pytest.mark.parametrize("command", SERVERS.values(), ids=SERVERS)
def test_power_cut_under_load_loses_no_move_that_any_answer_showed(
    tmp_path, make_app, disk, command
):
    shown = {}  # by cookie and by who saw it, the most moves that an answer had

    def ask(cookie, method, path):
        with Client(server.port, cookie) as client, suppress(OSError, HTTPException):
            for turn in range(100_000):
                answer = client.request(method, path.format(ROUND[turn % 4]))
                shown[cookie, method] = answer.json["moves"]

    def new_player():
        with Client(server.port) as player:
            player.post("/new", size=8)
            return player.cookie

    settings = {"GAME_WORKERS": "2", "GAME_RATE_LIMIT": "off", **disk}
    checkpoints = tmp_path / "synced/checkpoints"
    with (
        ThreadPoolExecutor(PLAYERS + 1) as threads,
        Server(tmp_path / "live", command, **settings) as server,
    ):
        cookies = [new_player() for _ in range(PLAYERS)]
        load = [threads.submit(ask, cookie, "POST", "/move/{}") for cookie in cookies]
        load.append(threads.submit(ask, cookies[0], "GET", "/state"))
        wait_until(lambda: len(shown) > PLAYERS and checkpoints.exists(), 120)
        then = dict(shown)
        wait_until(lambda: all(shown[who] >= then[who] + MOVES for who in then), 120)
    for thread in load:
        thread.result()
    assert set(checkpoints.read_text()) == {"G"}
    player = make_app(data_dir=tmp_path / "synced").test_client()
    for (cookie, _), moves in shown.items():
        player.set_cookie(*cookie.split("="))
        assert player.get("/state").json["moves"] >= moves


def test_power_cut_does_not_undo_a_command(tmp_path, disk):
    command = [sys.executable, "-c", "from game.cli import main; main()", "scores"]

    def run(folder, *words):
        settings = environment(GAME_DATA_DIR=str(tmp_path / folder), **disk)
        return subprocess.check_output([*command, *words], env=settings, cwd=ROOT, text=True)

    with Server(tmp_path / "live", GAME_WORKERS="1", **disk) as live, Client(live.port) as player:
        state = player.post("/new", size=3).json
        while not state["over"]:
            state = player.post("/moves", dirs=ROUND * 64).json
        player.post(f"/games/{state['id']}/submit", name="Rude")
        run("live", "remove", run("live").splitlines()[1].split()[0])
    assert run("synced") == "No entries.\n"
