"""No wait on PostgreSQL lasts, whether we reach it directly or through PgBouncer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
from sqlalchemy import text

from game.store import breaker, postgres_connection
from game.store.errors import Unavailable
from game.store.migrate import VERSIONS, migrate, stored_version
from game.store.opening import open_url
from game.store.postgres import TURN_LOCK
from harness.client import Client
from harness.server import Server, wait_until
from harness.services import pgbouncer
from tests.playing import ROUND, played

ONE = text("SELECT 1")


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, postgres):
    if request.param == "direct":
        yield postgres.new_database()
    else:
        with pgbouncer(postgres) as url:
            yield url


@pytest.fixture
def store(url):
    with closing(open_url(url, "URL")) as store:
        yield store


def shorten_deadline(monkeypatch):
    monkeypatch.setattr(postgres_connection.DeadlineConnection, "answer_wait_seconds", 0.2)


def answers(store):
    try:
        return store.run(ONE, {})[0] == (1,)
    except Unavailable:
        return False


def test_frozen_database_gives_everyone_503_and_play_resumes(tmp_path, postgres, url):
    with Server(tmp_path, DATABASE_URL=url, GAME_WORKERS="1") as server:

        def status(path):
            with Client(server.port, player.cookie) as one:
                return (one.post(path) if "move" in path else one.get(path)).status

        with Client(server.port) as player, ThreadPoolExecutor(50) as threads:
            player.post("/new", seed="frozen")
            before = player.get("/state").json
            # If each waited out a deadline in turn, the last would outlast the client's 30 s.
            with postgres.frozen():
                statuses = list(threads.map(status, ["/healthz", "/move/left"] * 25))
            assert statuses == [503] * 50
            wait_until(lambda: status("/healthz") == 200)
            assert player.get("/state").json == before
            assert player.post("/moves", dirs=ROUND).json["moved"]
        assert "Traceback" not in server.log


@pytest.mark.parametrize("last_step", ["statement", "many rows", "commit", "rollback"])
def test_freeze_inside_a_transaction_ends_it(postgres, store, monkeypatch, last_step):
    expected = LookupError if last_step == "rollback" else Unavailable
    with store.connect() as connection:
        connection.execute(text("CREATE TABLE numbers (n int)"))
    with ExitStack() as freeze, pytest.raises(expected), store.transaction() as connection:
        freeze.enter_context(postgres.frozen())
        freeze.callback(monkeypatch.undo)
        shorten_deadline(monkeypatch)
        if last_step == "statement":
            connection.execute(ONE)
        elif last_step == "many rows":
            connection.execute(text("INSERT INTO numbers VALUES (:n)"), [{"n": 1}, {"n": 2}])
        elif last_step == "rollback":
            raise LookupError
    wait_until(lambda: answers(store))


def test_after_a_timeout_one_tries_and_the_others_fail_at_once(monkeypatch):
    one = breaker.Breaker()
    monkeypatch.setattr(breaker, "PAUSE_SECONDS", 3600)
    one.note_timeout()
    with pytest.raises(Unavailable), one.attempt():
        pass
    monkeypatch.setattr(breaker, "PAUSE_SECONDS", 0)
    one.note_timeout()
    with pytest.raises(OSError), one.attempt():
        raise OSError
    with one.attempt(), pytest.raises(Unavailable), one.attempt():
        pass
    with one.attempt(), one.attempt():
        pass


def test_request_gives_up_on_its_turn(url, store, monkeypatch):
    assert answers(store)
    with psycopg.connect(url) as other:
        other.execute(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")
        shorten_deadline(monkeypatch)
        with pytest.raises(Unavailable), store.transaction(alone=True):
            pass


def test_migration_outwaits_the_deadlines_for_another_servers_migration(postgres):
    url = postgres.new_database()
    long_waits = (
        "SELECT 1 FROM pg_locks WHERE NOT granted AND clock_timestamp() - waitstart > "
        f"'{postgres_connection.ANSWER_WAIT_SECONDS + 0.3} s'"
    )
    with closing(open_url(url, "URL")) as store, ThreadPoolExecutor(1) as threads:
        with psycopg.connect(url) as other:
            other.execute(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")
            migration = threads.submit(migrate, store)
            wait_until(lambda: migration.done() or other.execute(long_waits).fetchone())
        migration.result()
        with store.connect() as connection:
            assert stored_version(connection) == VERSIONS[-1]


def test_players_share_pgbouncers_sessions_and_leave_nothing_in_them(tmp_path, postgres):
    keys = ROUND * 8

    def play(seed):
        with Client(server.port) as player:
            player.post("/new", seed=seed, size=6)
            assert {player.post(f"/move/{key}").status for key in keys} == {200}
            assert player.get("/state").json["board"] == played(keys, seed=seed, size=6).board.rows

    with (
        pgbouncer(postgres) as url,
        Server(tmp_path, DATABASE_URL=url, GAME_WORKERS="2") as server,
        ThreadPoolExecutor(6) as threads,
    ):
        list(threads.map(play, "abcdef"))
        with psycopg.connect(url) as first, psycopg.connect(url) as second:
            for session in (first, second):
                assert not session.execute("SELECT * FROM pg_prepared_statements").fetchall()
                assert session.execute("SHOW lock_timeout").fetchone() == ("0",)


def test_direct_connection_prepares_the_statements_of_a_move(postgres):
    with closing(open_url(postgres.new_database(), "URL")) as store:
        assert all(answers(store) for _ in range(10))
        assert store.run(text("SELECT statement FROM pg_prepared_statements"), {})[0] == (
            "SELECT 1",
        )
