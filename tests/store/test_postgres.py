"""What is particular to PostgreSQL, whether we reach it directly or through PgBouncer."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice

import psycopg
import pytest
from sqlalchemy import text

from game.serving.asgi import THREADS
from game.store import postgres as backend
from game.store.errors import Unavailable, Unusable
from game.store.migrate import VERSIONS, migrate, stored_version, upgrade, writing
from game.store.opening import open_url
from game.store.postgres import TURN_LOCK
from game.web import Settings
from harness.client import Client
from harness.server import Server, wait_until
from harness.services import pgbouncer
from tests.playing import ROUND, finished, played, post, refusal, sqlite_only


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, postgres):
    if request.param == "direct":
        yield postgres.new_database()
    else:
        with pgbouncer(postgres) as url:
            yield url


def test_frozen_database_gives_503_to_all_who_wait_for_a_thread_and_play_resumes(
    tmp_path, postgres, url
):
    with Server(tmp_path, DATABASE_URL=url, GAME_WORKERS="1") as server:

        def status():
            with Client(server.port, player.cookie) as one:
                return one.get("/state").status

        with Client(server.port) as player, ThreadPoolExecutor(50) as threads:
            player.post("/new", seed="frozen")
            before = player.get("/state").json
            with postgres.frozen():
                answers = as_completed([threads.submit(status) for _ in range(50)])
                assert {one.result() for one in islice(answers, 50 - THREADS)} == {503}
            assert {one.result() for one in answers} <= {200, 503}
            assert player.get("/state").json == before
            assert player.post("/moves", dirs=ROUND).json["moved"]
        assert "Traceback" not in server.log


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


def test_migration_outwaits_the_lock_timeout_for_another_servers_migration(postgres, monkeypatch):
    monkeypatch.setattr(backend, "LOCK_WAIT_SECONDS", 0.05)
    url = postgres.new_database()
    long_waits = (
        "SELECT FROM pg_locks WHERE NOT granted AND clock_timestamp() - waitstart > '0.3 s'"
    )
    with closing(open_url(url, "URL")) as store, ThreadPoolExecutor(1) as threads:
        with psycopg.connect(url) as other:
            other.execute(f"SELECT pg_advisory_xact_lock({TURN_LOCK})")
            migration = threads.submit(migrate, store)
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
        with psycopg.connect(url) as first, psycopg.connect(url) as second:
            for session in (first, second):
                assert not session.execute("SELECT * FROM pg_prepared_statements").fetchall()
                assert session.execute("SHOW lock_timeout").fetchone() == ("0",)


def test_direct_connection_prepares_the_statements_of_a_move(postgres):
    with closing(open_url(postgres.new_database(), "URL")) as store:
        for _ in range(10):
            store.run(text("SELECT 1"), {})
        assert store.run(text("SELECT statement FROM pg_prepared_statements"), {})[0] == (
            "SELECT 1",
        )
