"""However the arena is stopped, no worker plays on."""

import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from harness.server import has_ended, wait_until

ENDLESS = """
import os, pathlib, time

def choose(board):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    while True:
        try:
            time.sleep(1)
        except BaseException:
            pass
"""


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_signal_stops_even_a_bot_that_never_returns(write, stop, status):
    start = [sys.executable, "-c", "from game.cli import main; main()"]
    with subprocess.Popen(
        [*start, "arena", write(ENDLESS), "--jobs", "2"],
        stderr=subprocess.PIPE,
        # A suite that runs in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        try:
            wait_until(lambda: len(list(Path().glob("*.pid"))) == 2)
            workers = psutil.Process(arena.pid).children()
            arena.send_signal(stop)
            _, printed = arena.communicate(timeout=5)
        finally:
            arena.kill()
    assert arena.returncode == status and b"Traceback" not in printed
    wait_until(lambda: all(map(has_ended, workers)), 5)
