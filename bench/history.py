"""What a history of 10,000 games costs, on both databases. Linux only.

    python -m bench.history [screens] [download] [opening]

Each game is one of random play, of about 115 moves.
"""

import argparse
import json
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.structs import replace

from bench.measuring import timed
from bench.memory import peaks
from game import Game
from game.play import starting
from game.play.move_log import into_chunks
from game.serving.request_body import LARGEST_FILE
from game.store import chunks, games, tables
from game.store.documents.game import Earned, SavedGame, new_id
from game.store.timeouts import without_timeouts
from game.web import Settings
from harness import players
from harness.client import Client, Reply
from harness.server import Server
from harness.services import PostgresServer

FEW, MANY = 20, 10_000
TURNS = 150
MENU = ("/daily", "/lessons", "/puzzles", "/challenges", "/games", "/leaderboard")
#: A slow reader waits this long before it reads anything.
STALL_SECONDS = 2


def fill(settings: Settings, count: int) -> None:
    """Give the database's only player so many ranked endings, none of them submitted."""
    samples: list[tuple[SavedGame, list[Any]]] = []
    for seed in range(FEW):
        ended = players.play(Game.new(seed=f"{seed:032}"), players.at_random)
        opening = ended.record.opening()
        position, (*full, last) = into_chunks(opening, ended.record.moves, b"")
        samples.append((starting.dealt(opening).at(position, last), full))
    with (
        closing(settings.open_database()) as database,
        without_timeouts(),
        database.connect() as connection,
    ):
        ((player_id, *_),) = database.read(tables.players.select())
        game_rows, chunk_rows = [], []
        for number in range(count):
            game, full = samples[number % FEW]
            tile, played = game.position.board.top_tile, time.time() - 600 * (number + 1)
            earned = Earned(played, game.score, tile, finished=True)
            game = replace(game, id=new_id(), earned=earned, own_moves=game.moves, listed=True)
            game_rows.append(games.row_of(player_id, game))
            chunk_rows += [chunks.row_of(player_id, game.id, chunk) for chunk in full]
        with database.transaction() as writing:
            games.add_all(player_id, game_rows, writing)
            chunks.add_all(chunk_rows, writing)
        if settings.database_url:  # as autovacuum does within a minute
            connection.exec_driver_sql("VACUUM ANALYZE")


@contextmanager
def player_with(count: int, url: str, limits: str = "off") -> Iterator[tuple[Server, Client]]:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), DATABASE_URL=url, GAME_WORKERS="1", GAME_RATE_LIMIT=limits) as server,
        Client(server.port) as player,
    ):
        player.post("/new")
        if count:
            fill(Settings(data_dir=Path(folder), database_url=url), count)
        yield server, player


def _start(player: Client) -> float:
    """From a game of the history, so that a row is written and none is added."""
    player.post("/restore", id=player.get("/games").json["games"][0]["id"])
    return timed(player.post, "/new")


def screens(title: str, new_url: Callable[[], str]) -> None:
    """The two players take turns."""
    last = MANY // FEW
    costs: dict[str, Callable[[Client, bool], float]] = {
        "Start": lambda player, _: _start(player),
        "the menu": lambda player, _: sum(timed(player.get, path) for path in MENU),
        "first page": lambda player, _: timed(player.get, "/games"),
        "middle page": lambda player, many: timed(player.get, _page(last // 2 if many else 1)),
        "last page": lambda player, many: timed(player.get, _page(last if many else 1)),
    }
    with ExitStack() as stack:
        both = [stack.enter_context(player_with(count, new_url()))[1] for count in (FEW, MANY)]
        assert len(both[1].get(_page(last)).json["games"]) == FEW
        for name, cost in costs.items():
            times = [(cost(both[0], False), cost(both[1], True)) for _ in range(TURNS)]
            few, many = map(median, zip(*times, strict=True))
            print(f"{title}, {name}: {few:.2f} ms and {many:.2f} ms, ratio {many / few:.2f}")


def _page(number: int) -> str:
    return f"/games?page={number}"


def _peaks(server: Server) -> tuple[float, float]:
    """In megabytes: of the worker, and of its child for slow work."""
    _, *others, child = peaks(server)
    return max(others), child


def _read_export(server: Server, player: Client, stall: float) -> bytes:
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.connect()
        if stall:
            connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
        connection.request("GET", "/export", headers={"Cookie": player.cookie})
        with connection.getresponse() as response:
            time.sleep(stall)
            return response.read()


def download(title: str, new_url: Callable[[], str]) -> None:
    for count in (MANY // 10, MANY):
        with player_with(count, new_url()) as (server, player):
            for reader, stall in (("quick", 0), ("slow", STALL_SECONDS)):
                began = time.perf_counter()
                file = _read_export(server, player, stall)
                seconds = time.perf_counter() - began - stall
                worker, child = _peaks(server)
                assert len(json.loads(file)["games"]) == count
                print(
                    f"{title}, {count:,} games to a {reader} reader: {len(file) / 1e6:.1f} MB in "
                    f"{seconds:.1f} s; peak {worker:.0f} MB in the worker and "
                    f"{child:.0f} MB in its child"
                )


def _parts(file: dict[str, Any]) -> Iterator[list[Any]]:
    part: list[Any] = []
    size = 0
    for game in file["games"]:
        size += (its := len(json.dumps(game)) + 2)
        if size > LARGEST_FILE - 10_000:
            yield part
            part, size = [], its
        part.append(game)
    yield part


def _import(server: Server, player: Client, part: list[Any]) -> Reply:
    """With no timeout, since slow work gives way to all else on a busy machine."""
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        body = json.dumps({"games": part})
        connection.request("POST", "/import", body, {"Cookie": player.cookie})
        with connection.getresponse() as response:
            return Reply(response.status, response.headers, response.read())


def _processor_seconds(server: Server) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in server.family())


def opening(title: str, new_url: Callable[[], str]) -> None:
    """In parts, under the default limits, and then once more."""
    with player_with(MANY, new_url()) as (server, player):
        file = json.loads(_read_export(server, player, 0))
    with player_with(0, new_url(), limits="on") as (server, player):
        for outcome in ("added", "known"):
            began, waited, counts = time.perf_counter(), 0, []
            used = _processor_seconds(server)
            for part in _parts(file):
                while (reply := _import(server, player, part)).status == 429:
                    waited += (wait := int(reply.headers["Retry-After"]))
                    time.sleep(wait)
                counts.append(reply.json[outcome])
            assert sum(counts) == MANY
            worker, child = _peaks(server)
            print(
                f"{title}, {MANY:,} games {outcome} in {len(counts)} parts: "
                f"{time.perf_counter() - began:.0f} s, of which {waited} s told to wait; "
                f"{_processor_seconds(server) - used:.0f} s of processor; "
                f"peak {worker:.0f} MB in the worker, {child:.0f} MB in its child"
            )


def main() -> None:
    parts = {part.__name__: part for part in (screens, download, opening)}
    parser = argparse.ArgumentParser(description="What a long history costs.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    with PostgresServer() as postgres:
        for name in chosen:
            parts[name]("SQLite", lambda: "")
            parts[name]("PostgreSQL", postgres.new_database)


if __name__ == "__main__":
    main()
