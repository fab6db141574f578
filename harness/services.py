"""PostgreSQL and PgBouncer of our own, on loopback."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil

from harness.server import free_port, listening, wait_until

#: PostgreSQL and PgBouncer refuse to run as root.
_USER = "nobody" if sys.platform != "win32" and os.geteuid() == 0 else None

#: How many sessions our PgBouncer shares among its clients.
POOLED_SESSIONS = 3


def program(name: str) -> Path | None:
    """Debian keeps these off the usual PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return Path(found) if found else None


class PostgresServer:
    def __init__(self, options: str = "") -> None:
        self._options = options
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="twenty48-postgres-")
        self._databases = 0
        if _USER:
            shutil.chown(self._folder, _USER)

    def _run(self, name: str, *arguments: str) -> None:
        command = [str(program(name) or name), "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=_USER, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} {self._options}"
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", "-o", options, "start")

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "-w", "-m", mode, "stop")

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """SIGSTOP to all its processes. The kernel still accepts connections for them."""
        parent = psutil.Process(
            int(Path(self._folder, "data/postmaster.pid").read_text().split()[0])
        )
        parent.suspend()
        wait_until(lambda: parent.status() == psutil.STATUS_STOPPED)  # so it starts no more
        children = parent.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def _url(self, name: str) -> str:
        return f"postgresql://game@127.0.0.1:{self.port}/{name}"

    def _execute(self, *statements: str) -> None:
        import psycopg  # here, so that tests which use no PostgreSQL run without it

        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def new_database(self, encoding: str = "UTF8") -> str:
        """The URL of an empty database."""
        self._databases += 1
        name = f"game_{self._databases}"
        self._execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        return self._url(name)

    def replace_database(self, url: str, original_url: str | None = None) -> None:
        """Put a copy of the original in its place, or else an empty database."""
        name, template = (one.rpartition("/")[2] for one in (url, original_url or "template0"))
        self._execute(
            f"DROP DATABASE {name} WITH (FORCE)", f"CREATE DATABASE {name} TEMPLATE {template}"
        )

    def __enter__(self) -> Self:
        self._run("initdb", "-U", "game", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop("immediate")
        shutil.rmtree(self._folder)


@contextmanager
def pgbouncer(postgres: PostgresServer) -> Iterator[str]:
    """The URL of an empty database behind a PgBouncer in transaction mode."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="twenty48-pgbouncer-") as folder:
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=game\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {POOLED_SESSIONS}\n"
            "server_round_robin = 1\n"
        )
        if _USER:
            for path in (folder, settings):
                shutil.chown(path, _USER)
        command = [str(program("pgbouncer") or "pgbouncer"), "--quiet", str(settings)]
        with subprocess.Popen(command, user=_USER, cwd=folder) as process:
            try:
                wait_until(lambda: listening(port))
                yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
            finally:
                process.kill()
