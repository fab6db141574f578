import gc
import os
import random
import shutil
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import settings

from game.web import Settings, create_app
from game.web.current import Parts
from game.web.rate_limits import RateLimits
from harness import clock
from harness.server import Server
from harness.services import PostgresServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

#: Every test begins at this time, and so do the servers and pages that it starts.
NOON = datetime(2026, 6, 15, 12, tzinfo=UTC).timestamp()
clock.install()
clock.set_to(NOON)
# Waiting for the disk would take longer than most requests. Servers in other processes do wait.
os.fdatasync = lambda _: None


def pytest_collection_finish():
    gc.freeze()  # or the garbage collector would go through every imported module again and again


@pytest.hookimpl(tryfirst=True)  # before any fixture
def pytest_runtest_setup():
    clock.set_to(NOON)


@pytest.fixture
def set_clock():
    """`set_clock(seconds)` puts this process's clock at a Unix time, from which it runs on."""
    return clock.set_to


@pytest.fixture
def pass_days():
    """`pass_days(days)` moves this process's clock on."""
    return lambda days: clock.set_to(time.time() + days * 86_400)


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer("-c fsync=off") as postgres:
        yield postgres


@pytest.fixture(scope="session")
def reused_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def migrated_url(postgres):
    url = postgres.new_database()
    Settings(database_url=url).open_database()
    return url


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def database_url(request):
    """Tests run on both databases, unless marked with `sqlite_only`.

    For `app` the database has its tables already, because copying is quicker than migrating.
    """
    if request.param == "sqlite":
        return ""
    url = request.getfixturevalue("reused_url")
    original = request.getfixturevalue("migrated_url") if "app" in request.fixturenames else None
    request.getfixturevalue("postgres").replace_database(url, original)
    return url


@pytest.fixture
def deals(monkeypatch):
    """The generator of this process's secret seeds, which gives the same ones on every run."""
    chance = random.Random(0)

    def token_hex(length):
        return chance.randbytes(length).hex()

    monkeypatch.setattr("game.engine.game.secrets", SimpleNamespace(token_hex=token_hex))
    monkeypatch.setattr("game.store.daily.token_hex", token_hex)
    return chance


@pytest.fixture
def make_app(tmp_path, database_url, deals, migrated_file):
    """Makes applications that share this test's database."""
    apps = []

    def make(**changes):
        settings = Settings(**{"data_dir": tmp_path, "database_url": database_url} | changes)
        if settings.sqlite_file == tmp_path / migrated_file.name and not any(tmp_path.iterdir()):
            shutil.copy(migrated_file, tmp_path)  # quicker than migrating again
        apps.append(create_app(settings))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["twenty48"].database.close()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("migrated"))
    settings.open_database()
    return settings.sqlite_file


@pytest.fixture(scope="session")
def reused_apps(tmp_path_factory):
    """Gives one application for each database URL."""
    folder = tmp_path_factory.mktemp("reused")
    return cache(lambda url: create_app(Settings(data_dir=folder, database_url=url)))


@pytest.fixture
def app(request, database_url, deals, migrated_file, reused_apps):
    """An application with an empty database.

    Making one takes longer than most tests. So a test gets the same one as the last, with a fresh
    database and fresh limits, unless it looks behind the API: at files, the database or the log.
    """
    if {"tmp_path", "database", "caplog"} & set(request.fixturenames):
        yield request.getfixturevalue("make_app")()
        return
    app = reused_apps(database_url)
    with closing(app.extensions["twenty48"].database) as database:
        if not database_url:
            for file in database.path.parent.glob(f"{database.path.name}*"):
                file.unlink()
            shutil.copy(migrated_file, database.path)
        app.extensions["twenty48"] = Parts(database, RateLimits(True))
        yield app


@pytest.fixture
def database(app):
    return app.extensions["twenty48"].database


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """A real server that tests share. One that is to be stopped makes its own.

    It starts with the usual limit on open files, and its log has only what goes to stderr.
    """
    serve = [sys.executable, "-m", "tests.seeded_server"]
    command = ["sh", "-c", 'ulimit -Sn 1024; exec "$@" >/dev/null', "sh", *serve]
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, command, GAME_WORKERS="1", GAME_RATE_LIMIT="off") as server:
        yield server


@pytest.fixture
def server(shared_server, request):
    """The shared server, which now deals this test's games."""
    (shared_server.folder / "test").write_text(request.node.nodeid)
    return shared_server
