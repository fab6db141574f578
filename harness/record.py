"""Records what later releases must still do. Run it with the code to record on the path:

    python harness/record.py conversation tests/data/conversations/COMMIT.jsonl
    python harness/record.py database tests/data/formats/VERSION.jsonl

The second also writes the database, and its conversation is one that goes on from there.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from harness.conversation import Conversation, steady

_WAYS = ["left", "down", "right", "up"]
_DAY_SECONDS = 86_400

#: Orders of events round the ending of a ranked game. See `_Visitor.do`.
_ORDERS = [
    "undo redo",
    "undo same",
    "undo submit:first",
    "undo differ undo redo",
    "review undo redo undo",
    "share undo undo redo redo",
    "submit undo differ",
    "undo submit:ending redo",
    "undo share:ending same",
    "undo review:ending differ",
    "undo hint redo undo",
    "undo share:ending differ",
    "undo restore:ending undo restore:first submit:first",
    "undo differ share undo redo",
    "share undo restore:first undo restore:first undo",
    "undo undo start restore:ending start restore:first",
]


class _Visitor:
    def __init__(self, talk: Conversation, name: str) -> None:
        self.talk, self.name = talk, name
        self.state: Any = None
        self.ids: dict[str, str] = {}

    def get(self, path: str) -> Any:
        return self.talk.ask(self.name, "GET", path)

    def post(self, path: str, **body: object) -> Any:
        answer = self.talk.ask(self.name, "POST", path, body)
        if "rev" in answer:
            self.state = answer
            if answer["continues"]:
                self.ids.setdefault("ending", answer["continues"])
        return answer

    def finish(self) -> str:
        while not self.state["over"]:
            self.post("/moves", dirs=_WAYS * 12)
        return f"/games/{self.state['id']}"

    def play(self, **start: object) -> str:
        self.ids = {"first": self.post("/new", **start)["id"]}
        return self.finish()

    def share(self, game: str) -> str:
        return str(urlsplit(self.post(f"{game}/share", name=self.name)["url"]).path)

    def do(self, event: str) -> None:
        """An action, on the game in play or on the id named after a colon."""
        action, _, which = event.partition(":")
        game_id = self.ids.get(which, self.state["id"])
        match action:
            case "review":
                self.get(f"/games/{game_id}/review")
            case "share" | "submit":
                self.post(f"/games/{game_id}/{action}", name="Me")
            case "restore":
                self.post("/restore", id=game_id)
            case "start":
                self.post("/new")
            case "same":
                self.post(f"/move/{self.state['undone']['dir']}")
            case "differ":
                for _ in range(4):
                    self.post("/undo")
                self.post("/moves", dirs=["up", "right", "up", "left"] * 2)
                self.finish()
            case _:
                self.post(f"/{action}")

    def read_back(self) -> None:
        for path in ("/state", "/games", *(f"/games/{one}" for one in self.ids.values())):
            self.get(path)


def _round_an_ending(talk: Conversation, events: list[str]) -> _Visitor:
    visitor = _Visitor(talk, " ".join(events))
    visitor.play()
    for event in events:
        visitor.do(event)
    return visitor


def _use_every_feature(talk: Conversation) -> tuple[list[_Visitor], list[str]]:
    """Gives the visitors, and the addresses that show what they have stored."""
    host, friend, phone = (_Visitor(talk, name) for name in ("host", "friend", "phone"))
    daily = host.play(daily=True)
    for event in ("review", "undo", "submit:first"):
        host.do(event)
    puzzle = host.get("/puzzles")["puzzle"]
    host.post(f"/puzzles/{puzzle['id']}", dir=next(way for way in _WAYS if puzzle["next"][way]))
    host.post("/analyse", text="2 2 . / . 4 . / . . 8")
    small = host.play(size=3, spawn="classic")
    link = host.share(small)
    host.post(f"{small}/submit", name="名字")
    for visitor in (phone, friend):
        visitor.post(f"{link}/challenge")
        table = visitor.post(f"{visitor.finish()}/result", name=visitor.name)
    host.post(f"{link}/results/{table['results'][0]['id']}/remove")
    friend.do("undo")
    friend.do("differ")
    friend.post(f"{friend.finish()}/result", name="Again")
    record = host.get("/export")["games"][0]["record"]
    friend.post("/import", **host.get("/export"))
    imported = friend.post("/import", **record | {"moves": record["moves"][:-2]})["id"]
    friend.post("/restore", id=imported)
    friend.share(friend.finish())
    friend.do("undo")
    phone.play(daily=True)
    phone.post("/new", size=8, seed="fixture")
    phone.post("/moves", dirs=_WAYS * 17)
    phone.post("/join", key=host.post("/link")["key"])
    day = host.get("/daily")["day"]
    addresses = [f"{link}/frames?start=20", f"{link}/results", f"{daily}/standing", "/daily"]
    addresses += ["/leaderboard?size=3&spawn=classic", f"/leaderboard?daily={day}", "/leaderboard"]
    return [host, friend, phone], [*addresses, "/puzzles", "/devices/list", "/export"]


def _read_and_go_on(talk: Conversation, visitors: list[_Visitor], addresses: list[str]) -> None:
    for visitor in visitors:
        visitor.read_back()
        for address in addresses:
            visitor.get(address)
    talk.now += 2 * _DAY_SECONDS
    for visitor in visitors:
        for path in ("/redo", "/undo", "/restore", "/undo", "/move/up", "/move/down"):
            visitor.post(path)
        visitor.get("/export")
    visitors[0].post("/unlink")
    visitors[0].post("/forget")
    for address in addresses:
        visitors[1].get(address)


def _conversation(talk: Conversation) -> None:
    for order in _ORDERS:
        _round_an_ending(talk, order.split()).read_back()
    _read_and_go_on(talk, *_use_every_feature(talk))


def _database(talk: Conversation, source: Path, target: Path) -> None:
    """One player for each point in each order of events, beside those who use every feature."""
    orders = [tuple(order.split()) for order in _ORDERS]
    points = sorted({order[:count] for order in orders for count in range(1, len(order) + 1)})
    halfway = [_round_an_ending(talk, list(events)) for events in points]
    visitors, addresses = _use_every_feature(talk)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
    cookies = {who: client.get_cookie("twenty48") for who, client in talk.clients.items()}
    talk.lines = [{"cookies": {who: cookie and cookie.value for who, cookie in cookies.items()}}]
    for visitor in halfway:
        visitor.read_back()
        visitor.get("/export")
    _read_and_go_on(talk, visitors, addresses)


def main() -> None:
    kind, target = sys.argv[1], Path(sys.argv[2])
    with target.open("x") as file, TemporaryDirectory() as folder, steady(Path(folder)) as talk:
        if kind == "database":
            _database(talk, Path(folder, "twenty48.sqlite3"), target.with_suffix(".sqlite3"))
        else:
            _conversation(talk)
        file.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in talk.lines)


if __name__ == "__main__":
    main()
