"""Writes the test database for the newest format. Run it as a module after adding a migration.

Beside the database goes a list of requests, with the answers that later releases must give.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from game.store.copying import backup
from game.store.migrate import VERSIONS
from harness.client import Client
from harness.server import ROOT, Server

_FAR_FUTURE = 32_503_680_000
_ROUND = ["left", "down", "right", "up"]


def _play(player: Client, port: int) -> list[tuple[str, str]]:
    """Use everything that is stored. Gives requests that between them read it all back."""
    state = player.post("/new", daily=True).json
    while not state["over"]:
        state = player.post("/moves", dirs=_ROUND * 64).json
    daily = f"/games/{state['id']}"
    while player.get(f"{daily}/review").status == 202:
        pass
    puzzle = player.get("/puzzles").json["puzzle"]
    way = next(way for way in _ROUND if puzzle["next"][way])
    player.post(f"/puzzles/{puzzle['id']}", dir=way)
    state = player.post("/new", size=3, spawn="classic").json
    player.post("/moves", dirs=_ROUND * 64)
    link = player.post(f"/games/{state['id']}/submit", name="名字").json["replay"]
    link = urlsplit(link).path
    challenge = player.post(f"{link}/challenge").json["id"]
    player.post("/moves", dirs=_ROUND * 64)
    player.post(f"/games/{challenge}/result", name="Again")
    player.post("/new", size=3)
    player.post("/moves", dirs=_ROUND * 64)
    player.post("/undo")
    with Client(port) as phone:
        phone.post("/join", key=player.post("/link").json["key"])
    records = [game["record"] for game in player.get("/export").json["games"] if game["record"]]
    player.post("/import", **records[0] | {"moves": records[0]["moves"][:-2]})
    player.post("/new", size=6)
    player.post("/moves", dirs=_ROUND * 20)
    player.post("/new", size=8, seed="fixture")
    while player.get("/state").json["moves"] < 65:
        player.post("/moves", dirs=_ROUND[:1] + _ROUND[2:3])
    player.post("/undo")
    changes = ["/redo", "/undo", "/undo", "/undo", "/restore", "/move/up", "/move/down"]
    reads = ["/state", "/games", f"{daily}/review", "/leaderboard?size=3&spawn=classic"]
    reads += [f"{link}/frames", f"{link}/results", "/puzzles", "/devices"]
    return [*(("GET", path) for path in reads), *(("POST", path) for path in changes)]


def _drop_what_may_change(path: str, answer: Any) -> None:
    """Which puzzles are due depends on the day, and the coach's sentences are not stored."""
    if path == "/puzzles":
        del answer["due"], answer["puzzle"]
    if path.endswith("/review"):
        del answer["habit"]
        for mistake in answer["mistakes"]:
            del mistake["reason"], mistake["reason_kind"]


def main() -> None:
    target = ROOT / f"tests/data/formats/{VERSIONS[-1]}.sqlite3"
    if target.exists():
        sys.exit(f"{target.name} exists, and a format's fixture never changes")
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        Client(server.port) as player,
    ):
        requests = _play(player, server.port)
        backup(Path(folder) / "twenty48.sqlite3", target)
        answers: list[Any] = [[*asked, player.request(*asked).json] for asked in requests]
    with closing(sqlite3.connect(target, isolation_level=None)) as database:
        database.execute("UPDATE players SET expires = ?", (_FAR_FUTURE,))
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
    for _, path, answer in answers:
        _drop_what_may_change(path, answer)
    expected = {"cookie": player.cookie.partition("=")[2], "requests": answers}
    text = json.dumps(expected).replace(server.url, "http://localhost/")  # as a test client sees it
    target.with_suffix(".json").write_text(text + "\n")


if __name__ == "__main__":
    main()
