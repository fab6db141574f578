"""Records a program's conversation with a release, which every later release must repeat.

Run it with that release's code on the path, and the name of the file to write:

    PYTHONPATH=/path/to/release python harness/conversation.py tests/data/conversations/NAME.jsonl
"""

import itertools
import json
import random
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from flask import Flask

from game.web import Settings, create_app

_FIRST_DAY = 1_893_499_200  # noon on 2030-01-01, UTC
_WAYS = ["left", "down", "right", "up"]


class Conversation:
    """Requests from named visitors, each at a stated time."""

    def __init__(self, app: Flask) -> None:
        self.now = _FIRST_DAY
        self.lines: list[dict[str, Any]] = []
        self._clients = {name: app.test_client() for name in ("one", "other")}

    def ask(self, who: str, method: str, path: str, body: object = None, key: str = "") -> Any:
        self.now += 1
        headers = {"Idempotency-Key": key} if key else {}
        response = self._clients[who].open(path, method=method, json=body, headers=headers)
        self.lines.append(
            {
                "time": self.now,
                "request": [who, method, path, body, key],
                "status": response.status_code,
                "answer": response.json,
            }
        )
        return response.json


@contextmanager
def steady(folder: Path) -> Iterator[Conversation]:
    """A server in `folder` with nothing left to chance but its ids and links."""
    seeds = (f"dealt-{number}" for number in itertools.count())
    app = create_app(Settings(data_dir=folder))
    conversation = Conversation(app)
    with closing(sqlite3.connect(folder / "twenty48.sqlite3")) as database, database:
        database.execute("INSERT INTO secrets VALUES ('daily', '2048')")
    with (
        patch("time.time", lambda: conversation.now),
        patch("game.engine.game.secrets", SimpleNamespace(token_hex=lambda _: next(seeds))),
    ):
        yield conversation
    if parts := app.extensions.get("twenty48"):  # the first release kept its database elsewhere
        parts.database.close()


def _finish(talk: Conversation, who: str, **start: object) -> str:
    state = talk.ask(who, "POST", "/new", start)
    while not state["over"]:
        state = talk.ask(who, "POST", "/moves", {"dirs": _WAYS * 12})
    return f"/games/{state['id']}"


def _publish(talk: Conversation, who: str, **start: object) -> None:
    game = _finish(talk, who, **start)
    link = talk.ask(who, "POST", f"{game}/share")["url"].removeprefix("http://localhost")
    for key in ("entry", "entry", ""):
        talk.ask(who, "POST", f"{game}/submit", {"name": who}, key)
    for path in (game, f"{game}/replay?start=70", f"{link}/frames?start=70", "/daily", "/games"):
        talk.ask(who, "GET", path)
    talk.ask("other" if who == "one" else "one", "GET", game)


def _fumble(talk: Conversation, chance: random.Random) -> None:
    """One request of any kind, perhaps stale, perhaps sent twice."""
    dirs = chance.choices(_WAYS, k=chance.randint(1, 9))
    path, body = chance.choice(
        [
            *[(f"/move/{dirs[0]}", {}), ("/undo", {}), ("/redo", {})] * 3,
            ("/moves", {"dirs": dirs, "extend": True}),
            ("/restore", {}),
            ("/hint", {}),
        ]
    )
    state = talk.ask("one", "GET", "/state") if chance.random() < 0.3 else None
    if state:
        body = body | {"rev": state["rev"] - chance.randint(0, 1)}
    key = str(talk.now)
    talk.ask("one", "POST", path, body, key)
    if chance.random() < 0.4:
        more = {"dirs": [*dirs, "up", "left"]} if path == "/moves" else {}
        talk.ask("one", "POST", path, body | more, key)


def _script(talk: Conversation) -> None:
    for path in ("/state", "/games", "/daily", "/leaderboard", "/healthz", "/nothing", "/new"):
        talk.ask("one", "GET", path)
    bad: list[object] = [{"size": 9}, {"board": [[3]]}, {"colour": 1}, {"seed": "a", "daily": True}]
    for body in [*bad, {"board": [[2, 4, 2], [4, 2, 4], [2, 4, 2]]}]:
        talk.ask("one", "POST", "/new", body)
    for path in ("/move/sideways", "/move/LEFT", "/hint", "/undo", "/redo", "/restore"):
        talk.ask("one", "POST", path)
    for who in ("one", "other", "one"):
        _publish(talk, who, size=3, spawn="classic")
    talk.ask("one", "GET", "/leaderboard?size=3&spawn=classic")
    _publish(talk, "other", daily=True)
    talk.ask("one", "GET", "/leaderboard?daily=2030-01-01")
    talk.now += 2 * 86_400
    talk.ask("one", "GET", "/leaderboard?daily=2030-01-01")
    reviewed = _finish(talk, "one", seed="reviewed")
    while not talk.ask("one", "GET", f"{reviewed}/review")["done"]:
        talk.lines.pop()  # how many slices it takes depends on the machine
    talk.ask("one", "POST", "/new", {"size": 5})
    talk.ask("one", "POST", "/moves", {"dirs": _WAYS * 16})
    talk.ask("one", "POST", "/new", {}, "start")
    talk.ask("one", "POST", "/new", {}, "start")
    talk.ask("one", "POST", "/undo", {}, "start")
    talk.ask("one", "POST", "/restore")
    chance = random.Random(0)
    for _ in range(80):
        _fumble(talk, chance)
    for method, path in (("POST", "/forget"), ("POST", "/forget"), ("GET", "/state")):
        talk.ask("other", method, path)
    talk.ask("one", "GET", "/leaderboard?size=3&spawn=classic")


def main() -> None:
    with TemporaryDirectory() as folder, steady(Path(folder)) as talk:
        _script(talk)
    lines = (json.dumps(line, separators=(",", ":")) + "\n" for line in talk.lines)
    with Path(sys.argv[1]).open("x") as file:
        file.writelines(lines)


if __name__ == "__main__":
    main()
