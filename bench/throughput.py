"""Stored moves a second for 32 players on 5x5, against yardsticks, by turns. Needs redis-server."""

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
YARDSTICK = "stock Flask-Session, Redis"
#: Granian's own WSGI, as anyone would run Flask on it, with as many workers and threads as ours.
GRANIAN = f"granian --interface wsgi --workers 2 --blocking-threads {THREADS} --port {{port}}"


def stock(factory: str) -> list[str]:
    return [sys.executable, "-m", *GRANIAN.split(), "--factory", f"bench.yardsticks:{factory}"]


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(PostgresServer())
        redis = Server(folder, ["redis-server", "--bind", "127.0.0.1", "--port", "{port}"], folder)
        servers = {
            YARDSTICK: Server(folder, stock("counter"), REDIS_PORT=str(redis.port)),
            "twenty48, SQLite": Server(folder, GAME_WORKERS="2"),
            "twenty48, PostgreSQL": Server(
                folder, GAME_WORKERS="2", DATABASE_URL=postgres.new_database()
            ),
            "bare Flask": Server(folder, stock("bare")),
        }
        for server in (redis, *servers.values()):
            stack.enter_context(server)
        for server in servers.values():
            load.run(server.port, 2)  # to warm up
        rounds = [
            {name: load.run(server.port, SECONDS) for name, server in servers.items()}
            for _ in range(ROUNDS)
        ]
    print(f"All on Granian {version('granian')}; twenty48 as shipped, the others under its WSGI.")
    for name in servers:
        rate = median(one[name].moves_a_second for one in rounds)
        ratio = median(one[name].moves_a_second / one[YARDSTICK].moves_a_second for one in rounds)
        p99 = percentile([time for one in rounds for time in one[name].times], 99)
        print(f"{name}: {rate:,.0f} a second, ratio {ratio:.2f}, p99 {p99:.0f} ms")


if __name__ == "__main__":
    main()
