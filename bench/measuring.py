"""What several benchmarks need: long games, and timing requests by turns."""

import json
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from statistics import quantiles
from typing import Any

from game import Game
from harness.client import Client, Reply

ROUND = ("left", "down", "right", "up")


def play_to(player: Client, moves: int) -> Any:
    """Go round the directions until the game has this many moves or is over."""
    state = player.get("/state").json
    while state["moves"] < moves and not state["over"]:
        first = next(way for way in ROUND if state["next"][way])
        rest = islice(cycle(ROUND), min(moves - state["moves"], 256) - 1)
        state = player.post("/moves", dirs=[first, *rest]).json
    return state


def downloaded(games: Sequence[Game], count: int, name: str = "game") -> list[dict[str, Any]]:
    """The list of a download: these games round and round, each with an id of its own."""
    records = [json.loads(game.record.to_json()) for game in games]
    return [
        {"id": f"{name}-{number}", "origin": "server", "ranked": True, "record": record}
        for number, record in zip(range(count), cycle(records))
    ]


def timed(request: Callable[..., Reply], *arguments: Any) -> float:
    """Milliseconds for a request, which must succeed."""
    began = time.perf_counter()
    reply = request(*arguments)
    elapsed = (time.perf_counter() - began) * 1000
    if reply.status != 200:
        raise RuntimeError(f"{reply.status}: {reply.body!r}")
    return elapsed


def timed_move(player: Client, turn: int) -> float:
    """Milliseconds for one move that changes the board."""
    possible = player.get("/state").json["next"]
    way = next(way for way in (ROUND * 2)[turn % 4 :] if possible[way])
    return timed(player.post, f"/move/{way}")


def percentile(times: Sequence[float], rank: int) -> float:
    return quantiles(times, n=100, method="inclusive")[rank - 1]
