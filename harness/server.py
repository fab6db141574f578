"""A server process of our own, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

ROOT = Path(__file__).parents[1]
SERVE = (sys.executable, "app.py")
#: The other servers that the game runs under.
FLASK = (sys.executable, "-m", "flask", "run", "--port", "{port}")
GUNICORN = (sys.executable, "-m", "gunicorn", "app:app", "--bind", "127.0.0.1:{port}")
#: Before a command, this makes read-only files read-only to it, even if we are root.
HEEDING_PERMISSIONS = (
    ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    if sys.platform == "linux" and os.geteuid() == 0
    else ()
)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {seconds} s: {condition}")
        time.sleep(0.02)


def environment(**settings: str) -> dict[str, str]:
    """Ours, without any setting that could point a server at somebody's real data."""
    ours = ("GAME_", "DATABASE_URL", "PORT")
    return {name: text for name, text in os.environ.items() if not name.startswith(ours)} | settings


class Server:
    """`{port}` in the command stands for the port. Output goes to `log`."""

    def __init__(
        self, folder: Path, command: Sequence[str] = SERVE, cwd: Path = ROOT, **settings: str
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._log = folder / f"server-{self.port}.log"
        self._command = [word.replace("{port}", str(self.port)) for word in command]
        self._cwd = cwd
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._settings = {"GAME_DATA_DIR": str(folder), "PORT": str(self.port)} | settings

    @property
    def log(self) -> str:
        return self._log.read_text()

    def launch(self) -> None:
        self._kill_group()
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self._cwd,
                env=environment(**self._settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        # In a session of its own, the server gets no signal that ends us. So a watchdog kills its
        # process group when our end of a pipe closes, as it does however we end.
        self._watchdog = subprocess.Popen(
            ["sh", "-c", f"read line; kill -s KILL -- -{self.process.pid}"],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _kill_group(self) -> None:
        if self._watchdog:
            self._watchdog.communicate(b"\n")
            self._watchdog = None

    def wait(self) -> None:
        wait_until(lambda: listening(self.port) or self.process.poll() is not None, 60)
        if self.process.poll() is not None:
            raise RuntimeError(f"the server did not start:\n{self.log}")

    def start(self) -> Self:
        self.launch()
        try:
            self.wait()
        except BaseException:  # a `with` that was never entered cleans nothing up
            self._kill_group()
            self.process.wait()
            raise
        return self

    def family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self) -> None:
        """kill -9, workers and all, even if the first process has gone."""
        if self.process.poll() is None:
            for process in self.family():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._kill_group()
        self.process.wait()
        wait_until(lambda: not listening(self.port))

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
