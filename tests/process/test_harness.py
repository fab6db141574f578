"""The harness leaves no server running."""

import sys
from subprocess import PIPE, Popen

import psutil

from harness.server import ROOT, Server, has_ended, wait_until


def test_harness_ends_a_child_whose_parent_has_gone(tmp_path):
    server = Server(tmp_path, ["sh", "-c", "sleep 60 & echo $!"])
    server.launch()
    server.process.wait()
    orphan = psutil.Process(int(server.log))
    server.kill()
    wait_until(lambda: has_ended(orphan))


def test_harness_leaves_no_server_behind_when_the_tests_are_killed(tmp_path):
    run = (
        f"from harness.server import *; server = Server(Path({str(tmp_path)!r}), ['sleep', '60']);"
        "server.launch(); print(server.process.pid, flush=True); input()"
    )
    with Popen([sys.executable, "-c", run], cwd=ROOT, stdin=PIPE, stdout=PIPE) as tests:
        server = psutil.Process(int(tests.stdout.readline()))
        tests.kill()
    wait_until(lambda: has_ended(server))
