"""Checks that the game installs, serves and runs a bot outside the checkout. Run it as a module.

It covers a wheel, a git URL (of the last commit), and the Dockerfile's copy, install, start,
health and stop steps replayed in a virtual environment. It does not build an image.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from harness.client import Client
from harness.server import ROOT, Server, environment


def _environment(folder: Path) -> dict[str, str]:
    """A new virtual environment, first on PATH."""
    venv.create(folder / "venv", with_pip=True)
    return {"PATH": f"{folder / 'venv/bin'}:{environment()['PATH']}", "PIP_QUIET": "2"}


def _run(command: list[str], folder: Path, settings: dict[str, str]) -> None:
    subprocess.run(command, cwd=folder, env=environment(**settings), check=True)


def _play(server: Server) -> None:
    with Client(server.port) as player:
        page = player.get("/")
        found = re.search(r"/static/\w+/", page.body.decode())
        assert page.status == 200 and found, page
        for name in ("dist/board.js", "dist/screens.js", "dist/screens.css", "locales/en.json"):
            assert player.get(found[0] + name).body == (ROOT / "static" / name).read_bytes(), name
        assert player.post("/new").status == 200
        assert player.post("/moves", dirs=["left", "right"]).json["moved"]
        assert player.post("/hint").json["hint"]["in_points"]


def _from_package(folder: Path, source: str) -> None:
    settings = _environment(folder)
    _run(["pip", "install", source], folder, settings)
    with Server(folder / "data", ["twenty48", "serve"], folder, **settings) as server:
        _play(server)
    bot = shutil.copy(ROOT / "examples/greedy.py", folder)
    _run(["twenty48", "arena", str(bot), "--games", "2"], folder, settings)


def wheel(folder: Path) -> None:
    build = [sys.executable, "-m", "build", "--outdir", str(folder), str(ROOT)]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    _from_package(folder, f"{next(folder.glob('*.whl'))}[gym]")
    make = "import gymnasium; gymnasium.make('game.gym:Twenty48-v0').reset()"
    _run([str(folder / "venv/bin/python"), "-c", make], folder, {})


def git_url(folder: Path) -> None:
    _from_package(folder, f"git+{ROOT.as_uri()}")


def dockerfile(folder: Path) -> None:
    settings = _environment(folder)
    steps = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    context = folder / "src"
    context.mkdir()
    for line in re.findall(r"(?m)^COPY (.*)", steps):
        *sources, target = line.split()
        for source in sources:
            copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
            copy(ROOT / source, context / target)
    (install,) = re.findall(r"(?m)^RUN (pip .*)", steps)
    _run(["sh", "-c", install], context, settings)
    health, start = map(json.loads, re.findall(r"CMD (\[.*\])", steps))
    with Server(folder / "data", start, folder, **settings) as server:
        _play(server)
        _run(health, folder, settings | {"PORT": str(server.port)})
        server.process.terminate()
        assert server.process.wait(10) == 0


def main() -> None:
    for check in (wheel, git_url, dockerfile):
        with tempfile.TemporaryDirectory() as folder:
            check(Path(folder))
        print(f"{check.__name__}: installs and serves", flush=True)


if __name__ == "__main__":
    main()
