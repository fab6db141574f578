"""What a move costs among 100, 100,000 and 1,000,000 stored players, by turns, over HTTP."""

import random
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import select

from bench.measuring import ROUND, play_to, timed
from game.store.tables import devices, players
from game.web import Settings
from game.web.cookies import SESSION
from game.web.session import session_id
from harness.client import Client
from harness.server import Server

CROWDS = (100, 100_000, 1_000_000)
TURNS = 3000


def fill(server: Server, crowd: int) -> None:
    """Copies of one real player, whose cookies are the numbers from 0."""
    with Client(server.port) as model:
        model.post("/new", size=5)
        play_to(model, 2)
    database = Settings(data_dir=server.folder).open_database()
    with closing(database), database.transaction() as connection:
        row = dict(connection.execute(select(players)).mappings().one())
        # All are at play. One who comes back after a pause costs one more write, in any crowd.
        in_use = {"used": row["seen"] + 3600}
        for first in range(0, crowd, 10_000):
            ids = [session_id(str(n)) for n in range(first, min(first + 10_000, crowd))]
            connection.execute(players.insert(), [row | {"id": one} for one in ids])
            theirs = [in_use | {"id": one, "player_id": one} for one in ids]
            connection.execute(devices.insert(), theirs)


def main() -> None:
    chance = random.Random(0)
    times: dict[int, list[float]] = {crowd: [] for crowd in CROWDS}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        clients = {}
        for crowd in CROWDS:
            server = stack.enter_context(Server(folder / str(crowd), GAME_WORKERS="1"))
            fill(server, crowd)
            clients[crowd] = stack.enter_context(Client(server.port))
        time.sleep(5)  # for the disk to settle
        for turn in range(TURNS):
            for crowd, client in clients.items():
                # A player picked at random, so that their row is seldom in SQLite's cache.
                client.cookie = f"{SESSION}={chance.randrange(crowd)}"
                times[crowd].append(timed(client.post, f"/move/{ROUND[turn % 4]}"))
        for crowd in CROWDS:
            size = (folder / str(crowd) / "twenty48.sqlite3").stat().st_size
            cost, base = median(times[crowd]), median(times[CROWDS[0]])
            print(f"{crowd:,} players: {cost:.2f} ms, ratio {cost / base:.2f}, {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
