"""The time and memory that the upgrade from the last release's format takes. Linux only.

python -m bench.upgrade [GAMES]
"""

import argparse
import json
import resource
import shutil
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from game.store import migrate, tables
from game.store.opening import open_url
from harness.old_formats import copy_as_released
from harness.server import ROOT
from harness.services import PostgresServer

GAMES_EACH = 20


def fill(file: Path, players: int) -> None:
    """Copies of one finished game. Each player's last has an entry and a second line."""
    shutil.copy(ROOT / "tests/data/formats/0008.sqlite3", file)
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript("PRAGMA page_size = 4096; VACUUM")
        profile, forked = next(
            (data, game)
            for (data,) in database.execute("SELECT data FROM players ORDER BY id")
            for game in [json.loads(data)["game"]]
            if len(game.get("others", ())) == 1
            and game["line"]["type"] == "ending"
            and game["others"][0].get("submission")
        )
        old, ending = forked["id"], forked["others"][0]
        plain = forked | {"line": ending | {"id": old, "token": ""}, "others": [], "facts": []}
        plain_data, forked_data = json.dumps(plain), json.dumps(forked)
        query = "SELECT game_id, number, data FROM chunks WHERE game_id IN (?, ?)"
        chunks = database.execute(query, (old, forked["line"]["key"])).fetchall()
        for number in range(players):
            player = f"{number:032x}"
            *ids, last = (f"{number:08x}{game:04x}" for game in range(GAMES_EACH))
            link, public = f"link{number}", f"public{number}"
            data = profile.decode().replace(old, last).replace(ending["token"], link).encode()
            database.execute("INSERT INTO players VALUES (?, 1, ?, ?)", (player, 2**40, data))
            games = [(one, player, plain_data.replace(old, one).encode()) for one in ids]
            games.append((last, player, forked_data.replace(old, last).encode()))
            database.executemany("INSERT INTO games VALUES (?, ?, ?)", games)
            rows = [
                (key.replace(old, one), place, player, data)
                for one in (*ids, last)
                for key, place, data in chunks
                if key == old or one == last
            ]
            database.executemany("INSERT INTO chunks VALUES (?, ?, ?, ?)", rows)
            database.executemany(
                "INSERT INTO links (token, game_id, name, ending) VALUES (?, ?, 'Me', ?)",
                [(link, last, None), (public, last, last)],
            )
            database.execute(
                "INSERT INTO entries (id, leaderboard, player_id, ending, token, name, score,"
                " top_tile, moves, submitted, undone, hinted)"
                " VALUES (?, '4-even', ?, ?, ?, 'Me', ?, 256, 200, ?, 0, 0)",
                (player, player, last, public, number % 5000, number),
            )


def upgrade(url: str, games: int) -> str:
    """In a new process, so that its peak memory is the upgrade's."""
    with closing(open_url(url, "URL")) as database:
        began = time.perf_counter()
        migrate.migrate(database)
        seconds = time.perf_counter() - began
        ((kept,),) = database.read(select(func.sum(tables.totals.c.games)))
    assert kept >= games
    status = Path("/proc/self/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    used = resource.getrusage(resource.RUSAGE_SELF)
    return (
        f"{seconds:.0f} s, {used.ru_utime + used.ru_stime:.0f} s of processor, peak {peak:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Upgrade a large database of the last release.")
    parser.add_argument("games", nargs="?", type=int, default=1_000_000)
    players = parser.parse_args().games // GAMES_EACH
    games = players * GAMES_EACH
    with TemporaryDirectory() as folder, PostgresServer() as postgres:
        fill(file := Path(folder, "old.sqlite3"), players)
        copy_as_released(file, url := postgres.new_database())
        size = file.stat().st_size
        for title, address in (("SQLite", f"sqlite:///{file}"), ("PostgreSQL", url)):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                outcome = process.submit(upgrade, address, games).result()
            print(f"{title}, {games:,} games: {outcome}", flush=True)
        print(
            f"SQLite's file: {size / 1e6:.0f} MB before, {file.stat().st_size / 1e6:.0f} MB after"
        )


if __name__ == "__main__":
    main()
