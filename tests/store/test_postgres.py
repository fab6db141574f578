"""What is particular to PostgreSQL, whether we reach it directly or through PgBouncer."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import psycopg
import pytest
from sqlalchemy import column, select, table, text

from game.store import postgres as backend
from game.store import postgres_driver
from game.store.copying import copy_into
from game.store.errors import Unavailable, Unusable
from game.store.migrate import VERSIONS, migrate, stored_version, upgrade, writing
from game.store.opening import open_url
from game.store.postgres import TURN_LOCK
from game.web import Settings
from harness.client import Client
from harness.server import Server, wait_until
from harness.services import POOLED_SESSIONS, pgbouncer
from tests.playing import ROUND, finished, join, played, post, refusal, sqlite_only

ADD_ONE = text("UPDATE counter SET n = n + 1")
COUNT = select(table("counter", column("n")))


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, postgres):
    if request.param == "direct":
        yield postgres.new_database()
    else:
        with pgbouncer(postgres) as url:
            yield url


@pytest.fixture
def store(url):
    """With a table of one row, for transactions to lock."""
    with psycopg.connect(url) as host:
        host.execute("CREATE TABLE counter AS SELECT 0 AS n")
    with closing(open_url(url, "URL")) as store:
        yield store


def test_frozen_database_gives_every_request_503_and_play_resumes(tmp_path, postgres, url):
    """gunicorn forks the app, and its queue has no timeout that could answer in our place."""
    command = f"{sys.executable} -m gunicorn --preload --threads 2 -b 127.0.0.1:{{port}} app:app"
    with Server(tmp_path, command.split(), DATABASE_URL=url, GAME_RATE_LIMIT="off") as server:

        def status(path="/state"):
            with Client(server.port, player.cookie) as one:
                return one.get(path).status

        with Client(server.port) as player, ThreadPoolExecutor(40) as threads:
            before = player.post("/new", seed="frozen").json["board"]
            with postgres.frozen():
                assert set(threads.map(status, ["/state", "/healthz"] * 20)) == {503}
        wait_until(lambda: status() == 200)
        with Client(server.port, player.cookie) as player:
            assert player.get("/state").json["board"] == before
            assert player.post("/moves", dirs=ROUND).json["moved"]
        assert "Traceback" not in server.log


def test_transaction_gives_up_wherever_the_database_freezes(postgres, store, monkeypatch):
    monkeypatch.setattr(postgres_driver, "ANSWER_SECONDS", 1)
    monkeypatch.setattr(backend, "IDLE_SECONDS", 60)
    begun, frozen = threading.Barrier(4, timeout=30), threading.Event()

    def transact(step):
        with store.transaction() as connection:
            begun.wait()
            frozen.wait()
            step(connection)

    with ThreadPoolExecutor(3) as threads:
        statement = threads.submit(transact, lambda connection: connection.execute(ADD_ONE))
        commit = threads.submit(transact, lambda _: None)
        rollback = threads.submit(transact, lambda _: 1 / 0)
        begun.wait()
        with postgres.frozen():
            frozen.set()
            assert repr(statement.exception(30)) == "Unavailable('no answer within 1 s')"
            assert repr(commit.exception(30)) == "Unavailable('no answer within 1 s')"
            assert isinstance(rollback.exception(30), ZeroDivisionError)
    assert store.read(COUNT) == [(0,)]


def test_closed_connections_leave_no_watchdog(store):
    before = set(threading.enumerate())
    with store.connect():
        store.run(COUNT, {})
        watchdogs = set(threading.enumerate()) - before
        store.close()
    assert len(watchdogs) == 2
    wait_until(lambda: not any(thread.is_alive() for thread in watchdogs))


@pytest.mark.parametrize("in_a_batch", [False, True])
def test_server_that_stalls_in_a_transaction_loses_its_locks(store, monkeypatch, in_a_batch):
    assert backend.IDLE_SECONDS < backend.LOCK_WAIT_SECONDS
    monkeypatch.setattr(backend, "IDLE_SECONDS", 0.3)

    def rows_with_a_stall():
        yield (10,)
        store.run(ADD_ONE, {})  # as another server would, meanwhile
        yield (10,)

    with pytest.raises((Unavailable, psycopg.Error)), store.transaction() as connection:
        connection.execute(ADD_ONE)
        rows = rows_with_a_stall() if in_a_batch else list(rows_with_a_stall())
        connection.connection.cursor().executemany("UPDATE counter SET n = n + %s", rows)
    assert store.read(COUNT) == [(1,)]


def test_batch_keeps_text_as_text(store):
    names = ["'); DROP TABLE counter; --", "\\' %s %% $1 $$", "小明", None]
    with store.transaction() as connection:
        connection.exec_driver_sql("CREATE TABLE names (name text, data bytea)")
        rows = [{"name": name, "data": bytes(range(256))} for name in names]
        connection.execute(text("INSERT INTO names VALUES (:name, :data)"), rows)
    assert [row._asdict() for row in store.read(text("SELECT * FROM names"))] == rows


def test_migration_may_be_slow_and_may_pause(url, monkeypatch):
    def slow_upgrade(connection, version):
        connection.exec_driver_sql("SELECT pg_sleep(1.2)")
        idle = connection.scalar(text("SHOW idle_in_transaction_session_timeout"))
        assert idle == "0"
        upgrade(connection, version)

    monkeypatch.setattr(postgres_driver, "ANSWER_SECONDS", 1)
    monkeypatch.setattr("game.store.migrate.upgrade", slow_upgrade)
    with closing(open_url(url, "URL")) as store:
        migrate(store)
        with store.connect() as connection:
            assert stored_version(connection) == VERSIONS[-1]


@sqlite_only
def test_join_and_deletion_take_as_long_as_a_history_needs(postgres, make_app, monkeypatch):
    monkeypatch.setattr(postgres_driver, "ANSWER_SECONDS", 1)
    url = postgres.new_database()
    app = make_app(database_url=url)
    laptop, phone = app.test_client(), app.test_client()
    post(laptop, "/new")
    finished(phone, size=3)
    post(phone, "/new")
    with psycopg.connect(url) as other:
        other.execute(
            "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN PERFORM pg_sleep(1.2); RETURN NULL; END'; "
            "CREATE TRIGGER dawdling AFTER UPDATE OR DELETE ON games "
            "FOR EACH ROW WHEN (OLD.moves > 0) EXECUTE FUNCTION dawdle()"
        )
    assert join(phone, laptop)["merged"]["games"] == 1
    assert post(laptop, "/forget") == {"deleted": True}


@sqlite_only
def test_move_gives_up_on_a_held_lock(postgres, make_app, monkeypatch):
    monkeypatch.setattr(backend, "LOCK_WAIT_SECONDS", 0.05)
    url = postgres.new_database()
    client = make_app(database_url=url).test_client()
    post(client, "/new")
    with psycopg.connect(url) as other:
        other.execute("LOCK TABLE players IN EXCLUSIVE MODE")
        assert refusal(client.post("/moves", json={"dirs": ROUND})) == (503, "unavailable")
    assert post(client, "/moves", dirs=ROUND)["moved"]


def test_request_gives_up_waiting_for_its_turn(url, monkeypatch):
    monkeypatch.setattr(backend, "LOCK_WAIT_SECONDS", 0.05)
    with closing(open_url(url, "URL")) as store:
        migrate(store)
        with psycopg.connect(url) as other:
            other.execute(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")
            with pytest.raises(Unavailable, match="lock timeout"), writing(store, alone=True):
                pass
        with writing(store, alone=True) as connection:
            assert connection.scalar(text("SELECT count(*) FROM players")) == 0


@pytest.mark.parametrize("copy", [False, True])
def test_migration_and_copy_outwait_the_lock_timeout(tmp_path, postgres, monkeypatch, copy):
    monkeypatch.setattr(backend, "LOCK_WAIT_SECONDS", 0.05)
    url = postgres.new_database()
    long_waits = (
        "SELECT FROM pg_locks WHERE NOT granted AND clock_timestamp() - waitstart > '0.3 s'"
    )
    with closing(open_url(url, "URL")) as store, ThreadPoolExecutor(1) as threads:
        work = migrate
        if copy:
            migrate(store)
            work = partial(copy_into, Settings(data_dir=tmp_path).open_database().path)
        with psycopg.connect(url) as other:
            other.execute(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")
            migration = threads.submit(work, store)
            wait_until(lambda: migration.done() or other.execute(long_waits).rowcount)
        migration.result()
        with store.connect() as connection:
            assert stored_version(connection) == VERSIONS[-1]


@pytest.mark.parametrize("path", ["/healthz", "/new", "/moves"])
@sqlite_only
def test_database_that_was_read_only_is_used_again(postgres, make_app, path):
    url = postgres.new_database()
    app = make_app(database_url=url)
    client = app.test_client()
    post(client, "/new")
    post(client, "/moves", dirs=ROUND)

    def ask():
        if path == "/healthz":
            return client.get(path).status_code
        return client.post(path, json={"dirs": ROUND} if path == "/moves" else {}).status_code

    with psycopg.connect(url, autocommit=True) as host:
        setting = f"ALTER DATABASE {host.info.dbname} SET default_transaction_read_only = "
        host.execute(setting + "on")  # for the sessions that begin from now on
        app.extensions["twenty48"].database.close()
        assert [ask(), ask()] == [503, 503]
        host.execute(setting + "off")
    assert ask() == 200


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_new_database_in_another_encoding_is_refused(postgres, encoding):
    with pytest.raises(Unusable, match=f"has the encoding {encoding}.*UTF8"):
        Settings(database_url=postgres.new_database(encoding)).open_database()


@sqlite_only
def test_players_of_a_database_in_another_encoding_play_on(postgres, make_app, caplog):
    url = postgres.new_database("LATIN1")
    with closing(open_url(url, "URL")) as store, store.transaction() as connection:
        upgrade(connection, "0006")
    client = make_app(database_url=url).test_client()
    assert "has the encoding LATIN1" in caplog.text
    share = f"/games/{finished(client, size=3)['id']}/share"
    assert refusal(client.post(share, json={"name": "小明"})) == (503, "unavailable")
    assert post(client, share, name="Zoë")["url"]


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
        with ExitStack() as stack:
            for _ in range(POOLED_SESSIONS):
                session = stack.enter_context(psycopg.connect(url))
                assert not session.execute("SELECT * FROM pg_prepared_statements").fetchall()
                for setting in ("lock_timeout", "idle_in_transaction_session_timeout"):
                    assert session.execute(f"SHOW {setting}").fetchone() == ("0",)


def test_direct_connection_prepares_the_statements_of_a_move(postgres):
    with closing(open_url(postgres.new_database(), "URL")) as store:
        for _ in range(10):
            store.run(text("SELECT 1"), {})
        prepared = select(table("pg_prepared_statements", column("statement")))
        assert store.run(prepared, {})[0] == ("SELECT 1",)
