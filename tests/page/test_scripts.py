"""The page's plain logic, run by Node against a real server."""

import os
import subprocess
from pathlib import Path
from threading import Thread

import pytest
from werkzeug.serving import make_server

from tests.playing import sqlite_only

pytestmark = [sqlite_only, pytest.mark.services]  # Node

SCRIPTS = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.fixture
def address(make_app):
    """Of a server in this process, where its deals are seeded too."""
    server = make_server("127.0.0.1", 0, make_app(rate_limit=False))
    thread = Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
    thread.start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()
    thread.join()


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_script_passes(script, address):
    settings = os.environ | {"GAME_URL": address}
    done = subprocess.run(["node", "--test", script], env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
