"""Checks that the game installs and works outside the checkout: `-m harness.installs [PYTHON]`.

It covers a wheel, a git URL (of the last commit), the lowest versions that our ranges allow, and
the Dockerfile's copy, install, start, health and stop steps replayed in a virtual environment. It
does not build an image.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from harness.client import Client
from harness.server import ROOT, Server, environment

#: Between them, these use every dependency.
TESTS_OF_DEPENDENCIES = [
    "tests/process/test_connections.py",
    "tests/process/test_serving.py",
    "tests/store/test_failures.py",
    "tests/store/test_formats.py",
    "tests/store/test_newer_data.py",
    "tests/store/test_postgres.py",
    "tests/test_gym.py",
    "tests/test_gym_vector.py",
    "tests/web/history/test_import.py",
    "tests/web/sharing/test_previews.py",
    "tests/web/test_bad_requests.py",
    "tests/web/test_released_programs.py",
    "tests/web/test_security.py",
]


def _environment(folder: Path, python: str) -> dict[str, str]:
    """A new virtual environment, first on PATH."""
    subprocess.run([python, "-m", "venv", folder / "venv"], check=True)
    return {"PATH": f"{folder / 'venv/bin'}:{environment()['PATH']}", "PIP_QUIET": "2"}


def _run(command: list[str], folder: Path, settings: dict[str, str]) -> None:
    subprocess.run(command, cwd=folder, env=environment(**settings), check=True)


def _play(server: Server) -> None:
    with Client(server.port) as player:
        page = player.get("/")
        found = re.search(r"/static/\w+/", page.body.decode())
        assert page.status == 200 and found, page
        for name in ("dist/board.js", "dist/screens.js", "dist/screens.css"):
            assert player.get(found[0] + name).body == (ROOT / "static" / name).read_bytes(), name
        assert player.get(f"{found[0]}locales/de.json").json["language.name"] == "Deutsch"
        assert player.post("/new").status == 200
        assert player.post("/moves", dirs=["left", "right"]).json["moved"]
        assert player.post("/hint").json["hint"]["in_points"]


def _from_package(folder: Path, settings: dict[str, str], source: str) -> None:
    _run(["pip", "install", source], folder, settings)
    with Server(folder / "data", ["twenty48", "serve"], folder, **settings) as server:
        _play(server)
    bot = shutil.copy(ROOT / "examples/greedy.py", folder)
    _run(["twenty48", "arena", str(bot), "--games", "2"], folder, settings)


def wheel(folder: Path, settings: dict[str, str]) -> None:
    build = [sys.executable, "-m", "build", "--outdir", str(folder), str(ROOT)]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    _from_package(folder, settings, f"{next(folder.glob('*.whl'))}[gym]")
    make = "import gymnasium; gymnasium.make('game.gym:Twenty48-v1').reset()"
    _run([str(folder / "venv/bin/python"), "-c", make], folder, {})


def git_url(folder: Path, settings: dict[str, str]) -> None:
    _from_package(folder, settings, f"git+{ROOT.as_uri()}")


def lowest_versions(folder: Path, settings: dict[str, str]) -> None:
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    ranges = [(ROOT / "requirements.txt").read_text(), *extras["postgres"], *extras["gym"]]
    floors = re.findall(r"(?m)^([\w-]+)(?:\[\w+\])?>=([\d.]+)", "\n".join(ranges))
    pins = [f"{name}=={version}" for name, version in floors]
    tools = (ROOT / "tests/constraints.txt").read_text().splitlines()
    unfloored = (line for line in tools if line.partition("==")[0] not in dict(floors))
    (folder / "tools.txt").write_text("\n".join(unfloored))
    _run(["pip", "install", "-c", "tools.txt", f"{ROOT}[postgres,test]", *pins], folder, settings)
    _run(["pytest", "--all", "--quiet", "--numprocesses=2", *TESTS_OF_DEPENDENCIES], ROOT, settings)


def dockerfile(folder: Path, settings: dict[str, str]) -> None:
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
    freeze = [str(folder / "venv/bin/pip"), "freeze", "--exclude", "twenty48"]
    pinned = (ROOT / "constraints.txt").read_text().splitlines()
    unpinned = set(subprocess.check_output(freeze, text=True).splitlines()) - set(pinned)
    assert not unpinned, f"add to constraints.txt: {unpinned}"
    health, start = map(json.loads, re.findall(r"CMD (\[.*\])", steps))
    with Server(folder / "data", start, folder, **settings) as server:
        _play(server)
        _run(health, folder, settings | {"PORT": str(server.port)})
        server.process.terminate()
        assert server.process.wait(10) == 0


def main() -> None:
    python = sys.argv[1] if sys.argv[1:] else sys.executable
    for check in (wheel, git_url, dockerfile, lowest_versions):
        with tempfile.TemporaryDirectory() as folder:
            check(Path(folder), _environment(Path(folder), python))
        print(f"{check.__name__}: installs and works", flush=True)


if __name__ == "__main__":
    main()
