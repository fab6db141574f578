"""PostgreSQL and nginx of our own, on loopback. Run as a module, it installs them if need be."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psycopg

from harness.server import ROOT, free_port


def program(name: str) -> Path | None:
    """Debian keeps these off the usual PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return Path(found) if found else None


class PostgresServer:
    def __init__(self) -> None:
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="twenty48-postgres-")
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._databases = 0
        if self._user:
            shutil.chown(self._folder, self._user)

    def _run(self, name: str, *arguments: str) -> None:
        command = [str(program(name) or name), "-D", f"{self._folder}/data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", "-o", options, "start")

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "-w", "-m", mode, "stop")

    def new_database(self) -> str:
        """The URL of an empty database."""
        self._databases += 1
        server = f"postgresql://game@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE game_{self._databases}")
        return f"{server}/game_{self._databases}"

    def __enter__(self) -> Self:
        self._run("initdb", "-U", "game", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop("immediate")
        shutil.rmtree(self._folder)


def main() -> None:
    packages = {"initdb": "postgresql", "nginx": "nginx", "curl": "curl", "openssl": "openssl"}
    if missing := [package for name, package in packages.items() if not program(name)]:
        subprocess.run([ROOT / "scripts/system-install", *missing], check=True)


if __name__ == "__main__":
    main()
