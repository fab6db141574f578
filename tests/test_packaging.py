"""The Dockerfile and the checkout."""

import json
import re
import shutil
import socket
import subprocess
import sys

from harness.server import ROOT, environment


def test_health_check_of_the_image_ignores_http_proxy(server):
    _, *check = json.loads(re.findall(r"CMD (\[.*\])", (ROOT / "Dockerfile").read_text())[0])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        settings = environment(PORT=str(server.port), http_proxy=proxy, no_proxy="", NO_PROXY="")
        subprocess.run([sys.executable, *check], env=settings, check=True, timeout=30)


def test_checkout_with_autocrlf_has_the_same_bytes(tmp_path):
    names = [".gitattributes", "scripts/run", "tests/data/slides.jsonl", "game/coach/network.t48"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    # Git's own variables could point it at the real repository.
    settings = {name: text for name, text in environment().items() if not name.startswith("GIT_")}
    for step in ("init -q", "add .", "checkout-index --all --prefix=out/"):
        command = ["git", "-c", "core.autocrlf=true", *step.split()]
        subprocess.run(command, cwd=tmp_path, env=settings, check=True)
    for name in names:
        assert (tmp_path / "out" / name).read_bytes() == (ROOT / name).read_bytes(), name
