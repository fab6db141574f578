from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from threading import Barrier

import pytest

from harness.client import Client
from harness.server import Server, wait_until
from harness.services import PostgresServer
from tests.playing import ROUND


def race(ports, cookie, work):
    """Run `work(client, number)` in a thread for each port, all as one player."""

    def run(number):
        with Client(ports[number], cookie) as client:
            return work(client, number)

    with ThreadPoolExecutor(len(ports)) as pool:
        return list(pool.map(run, range(len(ports))))


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)]
)
def ports(request, tmp_path_factory):
    """Four times each, those of two servers that started together on one empty database."""
    url = "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    folder = tmp_path_factory.mktemp("pair")
    pair = [Server(folder, DATABASE_URL=url, GAME_WORKERS="1") for _ in range(2)]
    with ExitStack() as stack:
        for server in pair:
            server.launch()
            stack.callback(server.kill)
        for server in pair:
            server.wait()
        yield [server.port for server in pair] * 4


def test_concurrent_moves_without_rev_all_count(ports):
    def hurry(client, number):
        return [client.post(f"/move/{ROUND[(number + n) % 4]}") for n in range(25)]

    with Client(ports[0]) as player:
        player.post("/new", size=8)
        replies = [reply for some in race(ports, player.cookie, hurry) for reply in some]
        assert [reply.status for reply in replies] == [200] * 200
        moved = [reply.json for reply in replies if reply.json["moved"]]
        assert len(moved) > 100  # the rest met a wall
        assert sorted(answer["moves"] for answer in moved) == list(range(1, len(moved) + 1))
        state = player.get("/state").json
        assert state["moves"] == len(moved)
        assert state["score"] == sum(answer["steps"][0]["gained"] for answer in moved)


def test_exactly_one_of_each_race_with_rev_wins(ports):
    gate = Barrier(8)

    def rounds(client, _number):
        statuses = []
        for _ in range(10):
            rev = client.get("/state").json["rev"]
            gate.wait(30)
            statuses.append(client.post("/moves", dirs=ROUND, rev=rev).status)
            gate.wait(30)
        return statuses

    with Client(ports[0]) as player:
        player.post("/new", size=8)
        for statuses in zip(*race(ports, player.cookie, rounds), strict=True):
            assert sorted(statuses) == [200] + [409] * 7


def test_concurrent_copies_of_one_request_count_once(ports):
    def send(client, _number):
        return client.request("POST", "/moves", {"dirs": ROUND}, {"Idempotency-Key": "one"}).body

    with Client(ports[0]) as player:
        player.post("/new", size=8)
        assert len(set(race(ports, player.cookie, send))) == 1
        assert player.get("/state").json["rev"] == 2


@pytest.mark.services
@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_requests_get_503_while_postgres_restarts_and_then_recover(tmp_path, mode):
    with (
        PostgresServer() as postgres,
        Server(tmp_path, DATABASE_URL=postgres.new_database(), GAME_WORKERS="1") as server,
        Client(server.port) as player,
    ):
        player.post("/new", size=8)
        acknowledged = player.post("/moves", dirs=ROUND * 20).json
        postgres.stop(mode)
        try:
            assert {player.post("/move/left").status, player.get("/healthz").status} == {503}
        finally:
            postgres.start()
        wait_until(lambda: player.get("/healthz").status == 200)
        assert player.get("/state").json["board"] == acknowledged["board"]
        assert player.post("/undo").status == 200


@pytest.mark.slow
def test_kill_9_under_load_loses_no_acknowledged_move(tmp_path):
    acknowledged = {}

    def hammer(cookie):
        with Client(server.port, cookie) as client, suppress(OSError, HTTPException):
            for n in range(100_000):
                acknowledged[cookie] = client.post(f"/move/{ROUND[n % 4]}").json

    def all_reached(moves):
        return lambda: min(state["moves"] for state in acknowledged.values()) >= moves

    with Server(tmp_path, GAME_WORKERS="2") as server, ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            with Client(server.port) as player:
                state = player.post("/new", size=8).json
                acknowledged[player.cookie] = state
        for crash in range(1, 4):
            load = [pool.submit(hammer, cookie) for cookie in acknowledged]
            try:
                wait_until(all_reached(crash * 100))
            finally:
                server.kill()
            for thread in load:
                thread.result()
            server.start()
            for cookie, last in acknowledged.items():
                with Client(server.port, cookie) as player:
                    state = player.get("/state").json
                # The move in flight may have been stored without being acknowledged.
                assert state["board"] == last["board"] or state["moves"] == last["moves"] + 1
