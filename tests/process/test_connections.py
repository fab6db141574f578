"""Slow, cut-off and odd requests, sent over sockets to real servers."""

import json
import re
import select
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from game.serving.asgi import MOST_FILES
from harness.client import Client
from harness.server import FLASK, GUNICORN, SERVE, Server, wait_until

HALF_SENT = b"POST /new HTTP/1.1\r\nHost: x\r\nContent-Length: 20\r\n\r\n{"
#: The game with short timeouts, a route that shows headers, and one that waits for a file.
IMPATIENT = """
import os, time
from pathlib import Path
from flask import request
from game.serving import asgi, server, threads
from game.web import create_app

server.HEAD_SECONDS, asgi.BODY_SECONDS, threads.QUEUE_SECONDS = 2, 0.2, 1
folder = Path(os.environ["GAME_DATA_DIR"])

def wait(name):
    (folder / f"waiting-{name}").touch()
    while not (folder / "go").exists():
        time.sleep(0.01)
    return "done"

def make_app():
    app = create_app()
    app.add_url_rule("/headers", "headers", lambda: dict(request.headers))
    app.add_url_rule("/wait/<name>", "wait", wait)
    return app

if __name__ == "__main__":
    server.run(make_app, "127.0.0.1", int(os.environ["PORT"]), 1)
"""
#: The game with short queues, and the usual time for a body.
SHORT_QUEUES = """
import os
from game.serving import asgi, server, threads
from game.web import create_app

threads.QUEUE_SECONDS, asgi.FILE_QUEUE_SECONDS = 1, 6

if __name__ == "__main__":
    server.run(create_app, "127.0.0.1", int(os.environ["PORT"]), 1)
"""


def send(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(data)
    return connection


def answer(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()


def ask(server, data):
    with send(server, data) as connection:
        return answer(connection)


@pytest.fixture(scope="module", params=[SERVE, FLASK, GUNICORN], ids=["ours", "flask", "gunicorn"])
def any_server(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("any"), request.param, GAME_WORKERS="1") as one:
        yield one


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    (folder / "impatient.py").write_text(IMPATIENT)
    with Server(folder, [sys.executable, str(folder / "impatient.py")]) as one:
        yield one


def test_server_serves_the_game(any_server):
    with Client(any_server.port) as player:
        page = player.get("/")
        addresses = re.findall(r'"(/static/[^"]+)"', page.body.decode())
        assert page.status == 200 and {player.get(one).status for one in addresses} == {200}
        player.post("/new")
        assert player.post("/moves", dirs=["left", "right"]).json["moved"]


@pytest.mark.parametrize("path", ["/new", "/forget"])
@pytest.mark.parametrize(
    "rest",
    [
        "Content-Length: 20\r\n\r\n",
        "Content-Length: 20\r\n\r\n{}",
        "Transfer-Encoding: chunked\r\n\r\n",
        "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
        "Transfer-Encoding: chunked\r\n\r\n9\r\n{}",
    ],
)
def test_cut_off_body_changes_nothing(any_server, path, rest):
    earlier = any_server.log
    with Client(any_server.port) as player:
        player.post("/new", size=6)
        before = player.get("/state").json
        head = f"POST {path} HTTP/1.1\r\nHost: x\r\nCookie: {player.cookie}\r\n"
        with send(any_server, (head + rest).encode()) as sender:
            sender.shutdown(socket.SHUT_WR)
            assert sender.recv(4096)[9:12] in (b"400", b"")
        assert player.get("/state").json == before
    assert "Traceback" not in any_server.log.removeprefix(earlier)


def test_chunked_body_is_read_whole(any_server):
    head = b"POST /new HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    _, body = ask(any_server, head + b'8\r\n{"size":\r\n2\r\n3}\r\n0\r\n\r\n')
    assert len(json.loads(body)["board"]) == 3


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n11000\r\n" + b" " * 0x11000 + b"\r\n0\r\n\r\n",
    ],
    ids=["announced but never sent", "chunked"],
)
def test_large_body_gets_a_quick_413(any_server, rest):
    status, body = ask(any_server, b"POST /new HTTP/1.1\r\nHost: x\r\n" + rest)
    assert (status, json.loads(body)["error"]) == (413, "too_large")


@pytest.mark.slow
def test_large_files_take_turns_unread_and_hold_up_no_move_or_small_file(tmp_path):
    head = b"POST /import HTTP/1.1\r\nHost: x\r\nContent-Length: 70000\r\n"
    head += b"Expect: 100-continue\r\n\r\n"
    script = tmp_path / "short_queues.py"
    script.write_text(SHORT_QUEUES)
    with Server(tmp_path, [sys.executable, str(script)]) as server, ExitStack() as held:
        files = []
        for _ in range(MOST_FILES):
            files.append(held.enter_context(send(server, head)))
            assert b" 100 " in files[-1].recv(4096)  # the server has begun to read
        waiting = held.enter_context(send(server, head))
        with Client(server.port) as player:
            assert player.post("/new").status == 200
            assert player.post("/import", games=[]).status == 400
        assert not select.select([waiting], [], [], 1.5)[0]  # longer than other requests wait
        files[0].sendall(b"[]".ljust(70000))
        assert answer(files[0])[0] == 400
        assert b" 100 " in waiting.recv(4096)
        assert ask(server, head)[0] == 503


def test_huge_header_gets_a_json_error(server):
    head = b"GET / HTTP/1.1\r\nHost: x\r\nAccept-Language: " + b"en," * 100_000
    status, body = ask(server, head + b"\r\n\r\n")
    assert (status, json.loads(body)["error"]) == (431, "too_large")


@pytest.mark.parametrize(("count", "status"), [(100, 200), (101, 431)])
def test_request_may_have_100_headers(server, count, status):
    headers = [b"Host: x", *(b"X-%d: 1" % number for number in range(1, count))]
    assert ask(server, b"\r\n".join([b"GET / HTTP/1.1", *headers, b"\r\n"]))[0] == status


def test_headers_arrive_as_sent(impatient):
    lines = ["Cookie: city=Zürich", "Cookie: a=b", "Idempotency-Key: ké", "X_Forwarded_For: ::1"]
    request = "\r\n".join(["GET /headers HTTP/1.1", "Host: x", *lines, "\r\n"])
    seen = json.loads(ask(impatient, request.encode())[1])
    assert {name: value.encode("latin-1").decode() for name, value in seen.items()} == {
        "Host": "x",
        "Cookie": "city=Zürich; a=b",
        "Idempotency-Key": "ké",
    }


def test_slow_and_idle_connections_time_out(impatient):
    with (
        send(impatient, b"") as silent,
        send(impatient, b"GET / HTTP/1.1\r\nHo") as slow_head,
        send(impatient, HALF_SENT) as slow_body,
        send(impatient, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n") as kept_alive,
    ):
        assert (answer(slow_body)[0], answer(kept_alive)[0]) == (408, 200)
        for connection in (silent, slow_head, slow_body, kept_alive):
            assert connection.recv(4096) == b""


def test_with_every_thread_stuck_files_are_served_and_the_backlog_is_refused(impatient):
    with ExitStack() as stack:
        requests = [b"GET /wait/%d HTTP/1.1\r\nHost: x\r\n\r\n" % n for n in range(5)]
        stuck = [stack.enter_context(send(impatient, request)) for request in requests[:4]]
        wait_until(lambda: len([*impatient.folder.glob("waiting-*")]) == 4)
        queued = stack.enter_context(send(impatient, requests[4]))
        icon = b"GET /static/v/icons/icon.svg HTTP/1.1\r\nHost: x\r\n\r\n"
        assert ask(impatient, icon)[0] == 200
        assert answer(queued)[0] == 503
        (impatient.folder / "go").touch()
        assert [answer(connection)[0] for connection in stuck] == [200] * 4
    assert not (impatient.folder / "waiting-4").exists()


def test_others_play_on_beside_half_sent_bodies_and_idle_connections(server):
    import resource  # Windows has none

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with ExitStack() as stack:
        held = [
            stack.enter_context(send(server, data)) for data in [b""] * 2000 + [HALF_SENT] * 200
        ]
        with Client(server.port) as player:
            player.post("/new")
            assert player.post("/moves", dirs=["left", "right"]).json["moved"]
        # The player did not have to wait for these to time out.
        held[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        held[2000].sendall(b"}".ljust(19))
        assert (answer(held[0])[0], answer(held[2000])[0]) == (200, 200)
