"""One worker's peak resident memory through a million moves over all sizes. Linux only."""

import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import load
from bench.measuring import ROUND
from harness.client import Client
from harness.server import Server

MOVES = 1_000_000


def peaks(server: Server) -> list[float]:
    """In megabytes, for the first process and then each of its children."""
    reports = (Path(f"/proc/{process.pid}/status").read_text() for process in server.family())
    return [int(re.findall(r"VmHWM:\s*(\d+)", report)[0]) * 1024 / 1e6 for report in reports]


def peak_megabytes(server: Server) -> float:
    """Of the largest worker."""
    return max(peaks(server)[1:])


def play(server: Server, size: int, moves: int) -> None:
    """A new player for every 2,000 moves or finished game."""
    chance = random.Random(size)
    while moves > 0:
        with Client(server.port) as player:
            state = player.post("/new", size=size).json
            while not state["over"] and state["moves"] < 2000:
                state = player.post("/moves", dirs=chance.choices(ROUND, k=128)).json
            moves -= state["moves"]


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), GAME_WORKERS="1", GAME_RATE_LIMIT="off") as server,
    ):
        load.run(server.port, 3, [*range(3, 9)] * 5)
        print(f"after 3 s of single moves from 30 players: {peak_megabytes(server):.0f} MB")
        for size in range(3, 9):
            play(server, size, -(-MOVES // 6))
        print(f"after {MOVES:,} more moves: {peak_megabytes(server):.0f} MB")


if __name__ == "__main__":
    main()
