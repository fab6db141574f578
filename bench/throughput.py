"""Stored moves a second for 32 players on 5x5, against yardsticks, by turns. Needs redis-server."""

import sys
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import load
from bench.measuring import percentile
from harness.server import Server
from harness.services import PostgresServer

ROUNDS = 7
SECONDS = 3
YARDSTICK = "stock Flask-Session, Redis"
SERVE_YARDSTICK = (sys.executable, "-m", "bench.yardsticks")


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(PostgresServer())
        redis = Server(folder, ["redis-server", "--bind", "127.0.0.1", "--port", "{port}"], folder)
        servers = {
            YARDSTICK: Server(folder, [*SERVE_YARDSTICK, str(redis.port)]),
            "twenty48, SQLite": Server(folder),
            "twenty48, PostgreSQL": Server(folder, DATABASE_URL=postgres.new_database()),
            "bare Flask": Server(folder, SERVE_YARDSTICK),
        }
        for server in (redis, *servers.values()):
            stack.enter_context(server)
        for server in servers.values():
            load.run(server.port, 2)  # to warm up
        rounds = [
            {name: load.run(server.port, SECONDS) for name, server in servers.items()}
            for _ in range(ROUNDS)
        ]
    print(f"All on Granian {version('granian')} (ASGI) behind game.serving.asgi, as shipped.")
    for name in servers:
        rate = median(one[name].moves_a_second for one in rounds)
        ratio = median(one[name].moves_a_second / one[YARDSTICK].moves_a_second for one in rounds)
        p99 = percentile([time for one in rounds for time in one[name].times], 99)
        print(f"{name}: {rate:,.0f} a second, ratio {ratio:.2f}, p99 {p99:.0f} ms")


if __name__ == "__main__":
    main()
