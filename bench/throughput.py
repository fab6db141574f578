"""Stored moves a second for 32 players on 5x5, and a lone player's time for a move.

Each is measured against yardsticks, by turns. Needs redis-server, and a temporary folder on a disk.
"""

import sys
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import load
from bench.measuring import percentile
from game.serving.asgi import THREADS
from harness.server import Server
from harness.services import PostgresServer

ROUNDS = 15
SECONDS = 2
LONE_SECONDS = 0.3
SYNCED = "stock Flask-Session, Redis with appendfsync always"
UNSYNCED = "stock Flask-Session, Redis with no sync"
REDIS = "redis-server --bind 127.0.0.1 --port {port}"
#: Granian's own WSGI, as anyone would run Flask on it, with as many workers and threads as ours.
GRANIAN = f"granian --interface wsgi --workers 2 --blocking-threads {THREADS} --port {{port}}"


def stock(factory: str) -> list[str]:
    return [sys.executable, "-m", *GRANIAN.split(), "--factory", f"bench.yardsticks:{factory}"]


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(PostgresServer())
        synced = Server(folder, f"{REDIS} --appendonly yes --appendfsync always".split(), folder)
        unsynced = Server(folder, REDIS.split(), folder)
        servers = {
            SYNCED: Server(folder, stock("counter"), REDIS_PORT=str(synced.port)),
            "twenty48, SQLite": Server(folder, GAME_WORKERS="2"),
            UNSYNCED: Server(folder, stock("counter"), REDIS_PORT=str(unsynced.port)),
            "twenty48, PostgreSQL": Server(
                folder, GAME_WORKERS="2", DATABASE_URL=postgres.new_database()
            ),
            "bare Flask": Server(folder, stock("bare")),
        }
        for server in (synced, unsynced, *servers.values()):
            stack.enter_context(server)
        for server in servers.values():
            load.run(server.port, 2)  # to warm up
        rounds, lone = [], []
        for _ in range(ROUNDS):
            rounds.append({name: load.run(one.port, SECONDS) for name, one in servers.items()})
            lone.append({n: load.run(one.port, LONE_SECONDS, [5]) for n, one in servers.items()})

    def ratio(name: str, yardstick: str) -> float:
        return median(one[name].moves_a_second / one[yardstick].moves_a_second for one in rounds)

    print(f"All on Granian {version('granian')}; twenty48 as shipped, the others under its WSGI.")
    for name in servers:
        rate = median(one[name].moves_a_second for one in rounds)
        p99 = percentile([time for one in rounds for time in one[name].times], 99)
        alone = median(time for one in lone for time in one[name].times)
        print(
            f"{name}: {rate:,.0f} a second, {ratio(name, SYNCED):.2f} times the synced Redis and "
            f"{ratio(name, UNSYNCED):.2f} the unsynced; p99 {p99:.0f} ms; alone {alone:.2f} ms"
        )


if __name__ == "__main__":
    main()
