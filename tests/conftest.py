import time

import psycopg
import pytest
from hypothesis import settings

from game.web import Settings, create_app
from harness.server import Server
from harness.services import PostgresServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def reused_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """Tests run on both databases, unless marked with `sqlite_only`."""
    if request.param == "sqlite":
        return ""
    url = request.getfixturevalue("reused_url")
    with psycopg.connect(url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
def make_app(tmp_path, database_url):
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


@pytest.fixture
def app(make_app):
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


@pytest.fixture
def pass_days(monkeypatch):
    """Moves this process's clock on. It starts at noon UTC, well clear of midnight."""
    real = time.time
    offset = [86_400 * 1.5 - real() % 86_400]
    monkeypatch.setattr(time, "time", lambda: real() + offset[0])

    def pass_days(days):
        offset[0] += days * 86_400

    return pass_days
