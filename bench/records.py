"""What a point in a long replay costs, and a leaderboard of a million against one of a thousand.

It also sets a rank from the tallies against one by COUNT(*), which is why they are kept.
"""

import random
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from bench.measuring import percentile, play_to, timed
from game.store import tables
from game.store.database import Database
from game.store.leaderboard import ranks
from game.web import Settings
from game.web.cookies import SESSION
from game.web.session import session_id
from harness.chromium import chromium
from harness.client import Client
from harness.server import Server
from harness.services import PostgresServer

CROWDS = (1000, 1_000_000)
_BATCH = 10_000

# From moving the scrubber to the frame after the board is drawn, at places far apart.
_SCRUB = """async () => {
    const scrubber = document.querySelector(".scrubber input"), times = [];
    for (let n = 1; n <= 100; n++) {
        const move = (n * 7919) % scrubber.max, began = performance.now();
        scrubber.value = move;
        scrubber.dispatchEvent(new Event("input"));
        do await new Promise(requestAnimationFrame);
        while (!scrubber.ariaValueText.startsWith(`Move ${(move + 1).toLocaleString("en")} `));
        times.push(performance.now() - began);
    }
    return times;
}"""


def replay(folder: Path) -> None:
    with Server(folder) as server, Client(server.port) as player, chromium() as browser:
        player.post("/new", size=8, seed="long")
        assert play_to(player, 20_000)["moves"] == 20_000
        page = browser.new_page(locale="en-US", extra_http_headers={"Cookie": player.cookie})
        page.goto(f"{server.url}#replay/{player.get('/state').json['id']}")
        page.wait_for_selector(".viewer .tile")
        times = page.evaluate(_SCRUB)
    print(f"a point in 20,000 moves: median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def a_score(chance: random.Random) -> int:
    return int(chance.lognormvariate(7, 1)) * 4


def fill(database: Database, crowd: int) -> None:
    """Players whose cookies are the numbers from 0, each with an entry."""
    chance = random.Random(0)
    with closing(database):
        for first in range(0, crowd, _BATCH):
            ids = [session_id(str(n)) for n in range(first, min(first + _BATCH, crowd))]
            scores = {one: a_score(chance) for one in ids}
            owners = [{"id": one, "version": 1, "seen": 0} for one in ids]
            owned = [{"id": one, "player_id": one} for one in ids]
            listed = [
                dict.fromkeys(("id", "player_id", "game_id", "token", "name_id"), one)
                | {"leaderboard": "4-even", "score": score, "top_tile": 512, "moves": 400}
                | {"submitted": first, "undone": False, "hinted": False, "seen": False}
                for one, score in scores.items()
            ]
            with database.transaction() as connection:
                connection.execute(tables.players.insert(), owners)
                connection.execute(tables.devices.insert(), owned)
                connection.execute(tables.names.insert(), [row | {"name": "Ann"} for row in owned])
                connection.execute(tables.entries.insert(), listed)
                ranks.adjust(connection, (("4-even", score, 1) for score in scores.values()))
        with database.connect() as connection:
            connection.exec_driver_sql("ANALYZE entries")


def rank_both_ways(title: str, database: Database) -> None:
    chance, entries = random.Random(1), tables.entries.c
    by_tallies, by_count = [], []
    with closing(database):
        for score in (a_score(chance) for _ in range(50)):
            above = select(func.count()).where(
                entries.leaderboard == "4-even", entries.score > score
            )
            began = time.perf_counter()
            rank = ranks.rank(database, "4-even", score)
            between = time.perf_counter()
            assert rank == 1 + database.read(above)[0][0]
            by_count.append((time.perf_counter() - between) * 1000)
            by_tallies.append((between - began) * 1000)
    for way, times in (("tallies", by_tallies), ("COUNT(*)", by_count)):
        slow = percentile(times, 95)
        print(f"{title}, a rank by {way}: median {median(times):.2f} ms, p95 {slow:.2f} ms")


def leaderboard(title: str, folder: Path, urls: list[str]) -> None:
    chance = random.Random(0)
    times: dict[int, list[float]] = {crowd: [] for crowd in CROWDS}
    with ExitStack() as stack:
        clients = {}
        for crowd, url in zip(CROWDS, urls, strict=True):
            home = folder / str(crowd)
            settings = Settings(data_dir=home, database_url=url)
            fill(settings.open_database(), crowd)
            rank_both_ways(f"{title}, {crowd:,} entries", settings.open_database())
            server = stack.enter_context(Server(home, DATABASE_URL=url, GAME_WORKERS="1"))
            clients[crowd] = stack.enter_context(Client(server.port))
        for _ in range(500):
            for crowd, client in clients.items():
                client.cookie = f"{SESSION}={chance.randrange(crowd)}"
                times[crowd].append(timed(client.get, "/leaderboard"))
        assert all(client.get("/leaderboard").json["own"] for client in clients.values())
    few, many = (median(times[crowd]) for crowd in CROWDS)
    print(f"{title}: {few:.2f} ms against {many:.2f} ms, ratio {many / few:.2f}", flush=True)


def main() -> None:
    with TemporaryDirectory() as name, PostgresServer() as postgres:
        replay(Path(name))
        leaderboard("SQLite", Path(name), ["", ""])
        leaderboard("PostgreSQL", Path(name), [postgres.new_database() for _ in CROWDS])


if __name__ == "__main__":
    main()
