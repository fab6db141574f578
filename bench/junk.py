"""What 16 junk imports of 4 MB at once do to another player's moves, and to memory. Linux only.

Each process of the server is capped at 512 MB of address space, so that it would answer 500
rather than swap. Quiet spells and bursts of junk take turns.
"""

import os
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measuring import ROUND, percentile, timed
from bench.memory import peaks
from game.serving.request_body import LARGEST_FILE
from harness.client import Client
from harness.server import Server

AT_ONCE = 16
BURSTS = 20
#: The player's pace, which is quicker than a held key's.
MOVES_A_SECOND = 100
CAPPED = ["prlimit", f"--as={512 * 2**20}", sys.executable, "app.py"]

#: How each kind of junk begins, and what it repeats.
JUNK = {
    "noise": (b"", random.Random(0).randbytes(1024)),
    "a list of empty lists": (b"[", b"[],"),
    "games without records": (b'{"games": [', b"{},"),
    "another program's JSON": (b'{"items": [', b'{"id": 1, "Name": "a"},'),
    "one long value": (b'{"version": 1, "moves": "L", "rules": {"spawn": "', b"x"),
}


def burst(port: int, kind: str) -> list[int]:
    """Send the files, each from its own address, so that no rate limit spares the server."""
    start, repeated = JUNK[kind]
    body = start + repeated * ((LARGEST_FILE - len(start)) // len(repeated))

    def send(_number: int) -> int:
        source = f"127.1.{random.randrange(256)}.{random.randrange(1, 255)}", 0
        connection = HTTPConnection("127.0.0.1", port, source_address=source)
        connection.request("POST", "/import", body)
        with connection.getresponse() as response:
            connection.close()
            return response.status

    with ThreadPoolExecutor(AT_ONCE) as senders:
        return list(senders.map(send, range(AT_ONCE)))


def play_while(player: Client, going_on: Callable[[], bool]) -> list[float]:
    """Milliseconds for each move."""
    player.post("/new", size=8)
    times: list[float] = []
    while going_on():
        times.append(timed(player.post, f"/move/{ROUND[len(times) % 4]}"))
        time.sleep(1 / MOVES_A_SECOND)
    return times


def measure(kind: str, server: Server, senders: ProcessPoolExecutor) -> None:
    quiet: list[float] = []
    disturbed: list[float] = []
    statuses: Counter[int] = Counter()
    seconds = 0.0
    with Client(server.port) as player:
        play_while(player, _for(1))  # to warm up
        for _ in range(BURSTS):
            quiet += play_while(player, _for(0.5))
            began, sent = time.monotonic(), senders.submit(burst, server.port, kind)
            disturbed += play_while(player, _until(sent))
            seconds += time.monotonic() - began
            statuses.update(sent.result())
    calm, busy = percentile(quiet, 99), percentile(disturbed, 99)
    print(
        f"{kind}: statuses {dict(statuses)}, all answered in {seconds / BURSTS:.1f} s; p99 "
        f"{calm:.1f} ms quiet and {busy:.1f} ms meanwhile, ratio {busy / calm:.1f}; "
        f"the server's peaks add up to {sum(peaks(server)):.0f} MB"
    )


def _for(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def _until(work: Future[list[int]]) -> Callable[[], bool]:
    return lambda: not work.done()


def main() -> None:
    # The senders stand for other machines, so they get only the time that nobody else wants.
    with ProcessPoolExecutor(1, initializer=os.nice, initargs=(19,)) as senders:
        for kind in JUNK:
            with TemporaryDirectory() as folder, Server(Path(folder), CAPPED) as server:
                measure(kind, server, senders)


if __name__ == "__main__":
    main()
