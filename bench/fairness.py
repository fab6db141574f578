"""What one browser's slow requests, on six connections, do to another player's moves. Linux only.

    python -m bench.fairness [--workers N] [LOAD ...]

Quiet spells and spells of load take turns, with the rate limits on. The target is a ratio of 3 or
less. A connection that is told to wait does so.
"""

import argparse
import json
import os
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.measuring import ROUND, downloaded, percentile, timed
from bench.memory import peaks
from game import Direction, Game, Record
from game.serving.request_body import LARGEST_FILE
from harness import players
from harness.client import Client
from harness.server import Server

CONNECTIONS = 6
SPELLS = 3
QUIET_SECONDS, LOAD_SECONDS = 0.6, 1.0
#: The other player's pace, which is quicker than a held key's.
MOVES_A_SECOND = 100
#: Enough to fill SQLite's log, which syncs more slowly while it grows.
WARM_UP_MOVES = 1200


class Request(NamedTuple):
    path: str
    body: bytes | None = None  #: None for a GET


class Load(NamedTuple):
    requests: list[Request]  #: made in this order, round and round
    cookie: str = ""


def _random_games(number: int) -> list[Game]:
    return [players.play(Game.new(seed=str(seed)), players.at_random) for seed in range(number)]


def _file(records: list[Record]) -> bytes:
    return json.dumps({"games": [{"record": json.loads(r.to_json())} for r in records]}).encode()


def _import(browser: Client, games: list[Game]) -> list[str]:
    """Gives the ids."""
    file = json.loads(_file([game.record for game in games]))
    return [game["id"] for game in browser.post("/import", **file).json["games"]]


def cached_picture(_: Client) -> Load:
    return Load([Request("/preview.png")])


def new_pictures(browser: Client) -> Load:
    """More of them than are cached."""
    ids = _import(browser, _random_games(60))
    tokens = [browser.post(f"/games/{one}/share").json["url"].rpartition("/")[2] for one in ids]
    return Load([Request(f"/replays/{token}/preview.png") for token in tokens])


def exports(browser: Client) -> Load:
    _import(browser, _random_games(1000))
    return Load([Request("/export")], browser.cookie)


def history(browser: Client) -> Load:
    """/games of 1,200 games, each page in turn."""
    browser.post("/import", games=downloaded(_random_games(20), 1200))
    return Load([Request(f"/games?page={page}") for page in range(1, 61)], browser.cookie)


def first_imports(browser: Client) -> Load:
    """Downloads of 1,000 games, none of which the player has yet."""
    games = _random_games(20)
    files = ({"games": downloaded(games, 1000, f"file{number}")} for number in range(24))
    return Load([Request("/import", json.dumps(file).encode()) for file in files], browser.cookie)


def junk(browser: Client) -> Load:
    """Files of 4 MB."""
    kinds = [
        (b"", random.Random(0).randbytes(1024)),
        (b"[", b"[],"),
        (b'{"games": [', b"{},"),
        (b'{"items": [', b'{"id": 1, "Name": "a"},'),
        (b'{"version": 1, "moves": "L", "rules": {"spawn": "', b"x"),
    ]
    files = [start + part * ((LARGEST_FILE - len(start)) // len(part)) for start, part in kinds]
    return Load([Request("/import", file) for file in files], browser.cookie)


def known_games(browser: Client) -> Load:
    """The same file again and again, of 100 records that end on one position."""
    # A given board is part of a record and not of a position, and many slide to the same board.
    spread = [row for row in product((0, 2, 4, 8), repeat=8) if [*filter(None, row)] == [2, 4, 8]]
    boards = ([[*a], [*b], *[[0] * 8] * 6] for a, b in product(spread[:10], repeat=2))
    starts = [Game.new(board=board, seed="same") for board in boards]
    game, _ = starts[0].move(Direction.LEFT)
    while game.moves < 200:
        game, _ = game.move(players.at_random(game))
    records = [replace(start.record, moves=game.record.moves) for start in starts]
    return Load([Request("/import", _file(records))], browser.cookie)


def reviews(browser: Client) -> Load:
    ids = _import(browser, _random_games(100))
    return Load([Request(f"/games/{one}/review") for one in ids], browser.cookie)


def autoplay(browser: Client) -> Load:
    """As fast as it is answered, and with a new game now and then."""
    turn = [request for way in ROUND for request in ("/hint", f"/move/{way}")]
    return Load([Request(path, b"") for path in [*turn * 20, "/new"]], browser.cookie)


def analyses(_: Client) -> Load:
    game, boards = Game.new(seed="boards"), []
    while not game.over:
        boards.append(game.board.rows)
        game, _step = game.move(players.at_random(game))
    return Load([Request("/analyse", json.dumps({"board": rows}).encode()) for rows in boards])


def description(_: Client) -> Load:
    return Load([Request("/openapi.json")])


LOADS = {
    load.__name__: load
    for load in (
        cached_picture,
        new_pictures,
        exports,
        history,
        first_imports,
        junk,
        known_games,
        reviews,
        autoplay,
        analyses,
        description,
    )
}


def apply(port: int, load: Load, first: int, seconds: float) -> Counter[int]:
    """Make the requests from number `first` on. Gives how often each status came."""
    numbers, end = count(first), time.monotonic() + seconds

    def keep_asking(_: int) -> list[int]:
        statuses: list[int] = []
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            while not statuses or time.monotonic() < end:
                path, body = load.requests[next(numbers) % len(load.requests)]
                method = "GET" if body is None else "POST"
                connection.request(method, path, body, {"Cookie": load.cookie})
                with connection.getresponse() as response:
                    response.read()
                statuses.append(response.status)
                if wait := response.headers["Retry-After"]:
                    time.sleep(max(0, min(int(wait), end - time.monotonic())))
        return statuses

    with ThreadPoolExecutor(CONNECTIONS) as connections:
        return sum(map(Counter, connections.map(keep_asking, range(CONNECTIONS))), Counter[int]())


def play_while(player: Client, going_on: Callable[[], bool]) -> list[float]:
    """Milliseconds for each move."""
    player.post("/new", size=8)
    times: list[float] = []
    while going_on():
        times.append(timed(player.post, f"/move/{ROUND[len(times) % 4]}"))
        time.sleep(1 / MOVES_A_SECOND)
    return times


def measure(name: str, server: Server, sender: ProcessPoolExecutor) -> None:
    quiet: list[float] = []
    disturbed: list[float] = []
    statuses: Counter[int] = Counter()
    with Client(server.port) as browser, Client(server.port) as player:
        browser.post("/new")
        load = LOADS[name](browser)
        warm_up = sender.submit(apply, server.port, load, 0, 0).result()
        for _ in range(SPELLS):
            quiet += play_while(player, _for(QUIET_SECONDS))
            first = warm_up.total() + statuses.total()
            sent = sender.submit(apply, server.port, load, first, LOAD_SECONDS)
            disturbed += play_while(player, _until(sent))
            statuses += sent.result()
    calm, busy = percentile(quiet, 90), percentile(disturbed, 90)
    print(
        f"{name}: p90 {calm:.1f} ms quiet and {busy:.1f} ms meanwhile, ratio {busy / calm:.1f}; "
        f"p99 {percentile(disturbed, 99):.0f} ms; statuses {dict(statuses)}",
        flush=True,
    )


def _for(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def _until(work: Future[Counter[int]]) -> Callable[[], bool]:
    return lambda: not work.done()


def main() -> None:
    parser = argparse.ArgumentParser(description="One browser's load against another's moves.")
    parser.add_argument("--workers", default="", help="the server's default, unless given")
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=", ".join(LOADS))
    options = parser.parse_args()
    if unknown := set(options.loads) - LOADS.keys():
        parser.error(f"there is no load {unknown.pop()}")
    with (
        # The sender stands for another machine, so it gets only the time that nobody else wants.
        ProcessPoolExecutor(1, initializer=os.nice, initargs=(19,)) as sender,
        TemporaryDirectory() as folder,
        Server(Path(folder), GAME_WORKERS=options.workers) as server,
    ):
        with Client(server.port) as player:
            player.post("/new", size=8)
            for turn in range(WARM_UP_MOVES):
                player.post(f"/move/{ROUND[turn % 4]}")
        for name in options.loads or LOADS:
            measure(name, server, sender)
        print("peak MB of each process, children last:", *(f"{mb:.0f}" for mb in peaks(server)))


if __name__ == "__main__":
    main()
