"""What a request costs late in a long 8x8 game against early in one, by turns, over HTTP."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.measuring import play_to, timed, timed_move
from harness.client import Client
from harness.server import Server

TURNS = 1024


def compare(early: Client, late: Client, moves: int) -> None:
    assert play_to(late, moves)["moves"] == moves
    first, last = [], []
    for turn in range(TURNS):
        if turn % 10 == 0:
            early.post("/new", size=8)
            play_to(early, 5)
        first.append(timed_move(early, turn))
        last.append(timed_move(late, turn))
    a, b = median(first), median(last)
    print(f"move 10: {a:.2f} ms, move {moves:,}: {b:.2f} ms, ratio {b / a:.2f}")


def undo(player: Client) -> None:
    times = [timed(player.post, "/undo") for _ in range(TURNS)]
    print(f"undo: median {median(times):.2f} ms, slowest of {TURNS:,} {max(times):.2f} ms")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), GAME_RATE_LIMIT="off", GAME_WORKERS="1") as server,
        Client(server.port) as early,
        Client(server.port) as late,
    ):
        late.post("/new", size=8, seed="long")
        compare(early, late, 20_000)
        undo(late)
        compare(early, late, 500_000)


if __name__ == "__main__":
    main()
