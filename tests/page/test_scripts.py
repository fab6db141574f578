"""The page's plain logic, run by Node against a real server."""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.services  # Node

SCRIPTS = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_script_passes(script, server):
    settings = os.environ | {"GAME_URL": server.url}
    done = subprocess.run(["node", "--test", script], env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
