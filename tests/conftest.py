import random
import shutil
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from hypothesis import settings

from game.web import Settings, create_app
from harness import clock
from harness.server import Server
from harness.services import PostgresServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

#: Every test begins at this time, and so do the servers and pages that it starts.
NOON = datetime(2026, 6, 15, 12, tzinfo=UTC).timestamp()
clock.install()
clock.set_to(NOON)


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


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def database_url(request):
    """Tests run on both databases, unless marked with `sqlite_only`."""
    if request.param == "sqlite":
        return ""
    import psycopg  # here, so that tests which use no PostgreSQL run without it

    url = request.getfixturevalue("reused_url")
    with psycopg.connect(url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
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
def make_app(tmp_path, database_url, deals):
    """Makes applications that share this test's database."""
    apps = []

    def make(**changes):
        apps.append(
            create_app(Settings(**{"data_dir": tmp_path, "database_url": database_url} | changes))
        )
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["twenty48"].database.close()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("migrated"))
    settings.open_database()
    return settings.sqlite_file


@pytest.fixture
def app(make_app, database_url, migrated_file, tmp_path):
    if not database_url:
        shutil.copy(migrated_file, tmp_path)  # quicker than migrating again
    return make_app()


@pytest.fixture
def database(app):
    return app.extensions["twenty48"].database


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server that tests share. One that is to be stopped makes its own."""
    with Server(tmp_path_factory.mktemp("server"), GAME_WORKERS="2", GAME_RATE_LIMIT="off") as one:
        yield one
