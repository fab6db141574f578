"""How long the upgrade from the last release's format takes on a million games."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from game.store import migrate
from game.store.opening import open_url
from harness.old_formats import copy_as_released
from harness.server import ROOT
from harness.services import PostgresServer

PLAYERS, GAMES_EACH = 50_000, 20


def fill(file: Path) -> None:
    """Copies of one finished game and its moves. One in twenty is an ending kept after an undo."""
    shutil.copy(ROOT / "tests/data/formats/0006-lines.sqlite3", file)
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript("PRAGMA page_size = 4096; VACUUM")
        owner, ending_id, ending = database.execute(
            "SELECT player_id, id, data FROM games WHERE instr(data, 'kept_ending')"
            " AND NOT instr(data, 'token') AND NOT instr(data, 'continues') AND player_id IN"
            " (SELECT id FROM players WHERE instr(data, games.id)) ORDER BY id"
        ).fetchone()
        (profile,) = database.execute("SELECT data FROM players WHERE id = ?", (owner,)).fetchone()
        in_play = profile.partition(b'"id":"')[2][:12]
        moves = database.execute("SELECT number, data FROM pages WHERE game_id = ?", (ending_id,))
        chunks, plain = moves.fetchall(), ending.replace(b'"kept_ending":true,', b"")
        for number in range(PLAYERS):
            player, old = f"{number:032x}", ending_id.encode()
            *ids, own = (f"{number:08x}{game:04x}" for game in range(GAMES_EACH + 1))
            data = profile.replace(in_play, own.encode()).replace(old, ids[0].encode())
            database.execute("INSERT INTO players VALUES (?, 1, ?, ?)", (player, 2**40, data))
            database.execute("INSERT INTO sessions VALUES (?, ?, NULL)", (player, player))
            games = [
                (one, player, (plain if place else ending).replace(old, one.encode()))
                for place, one in enumerate(ids)
            ]
            database.executemany("INSERT INTO games VALUES (?, ?, ?)", games)
            rows = [(one, place, player, data) for one in (*ids, own) for place, data in chunks]
            database.executemany("INSERT INTO pages VALUES (?, ?, ?, ?)", rows)


def main() -> None:
    with TemporaryDirectory() as folder, PostgresServer() as postgres:
        fill(file := Path(folder, "old.sqlite3"))
        copy_as_released(file, url := postgres.new_database())
        for title, address in (("SQLite", f"sqlite:///{file}"), ("PostgreSQL", url)):
            with closing(open_url(address, "URL")) as database:
                began = time.perf_counter()
                migrate.migrate(database)
            seconds = time.perf_counter() - began
            print(f"{title}: {PLAYERS * GAMES_EACH:,} games in {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
