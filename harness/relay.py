"""An HTTP relay on loopback that adds delay and loss, and counts bytes."""

import math
import random
import re
import socket
import socketserver
import threading
import time
from contextlib import suppress
from io import BufferedIOBase
from typing import Literal, Self

#: "before" and "after" cut the connection either side of the server; "silent" never answers.
#: "limited" answers 429 in the server's place.
Fate = Literal["pass", "before", "after", "silent", "limited"]

_REFUSAL = b'{"error": "too_many_requests", "message": "Too many."}'
_TOO_MANY_REQUESTS = (
    b"HTTP/1.1 429 Too Many Requests\r\nRetry-After: 1\r\nContent-Type: application/json\r\n"
    b"Content-Length: %d\r\n\r\n%b" % (len(_REFUSAL), _REFUSAL)
)


def _read_message(stream: BufferedIOBase) -> bytes:
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        if not (line := stream.readline()):
            raise ConnectionError
        head += line
    length = re.search(rb"(?im)^content-length: *(\d+)", head)
    return head + stream.read(int(length[1]) if length else 0)


class Relay(socketserver.ThreadingTCPServer):
    """Its settings may be changed while it runs. Loss touches POST requests only."""

    daemon_threads = True
    block_on_close = False
    request_queue_size = 64

    def __init__(self, upstream: int, round_trip: float = 0, loss: float = 0, seed: int = 0):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.upstream = upstream
        self.round_trip = round_trip
        self.loss = loss
        self.handshake = False  #: whether a new connection costs a round trip, as in TCP
        self.bits_per_second = math.inf  #: of answers, over all connections together
        self.downlink = threading.Lock()
        self.planned: list[Fate] = []  #: the fates of the next requests, ahead of chance
        self.open = threading.Event()  #: clear it to hold the answers to POST requests
        self.open.set()
        self.posts: list[tuple[bytes, Fate]] = []
        self.answers: list[tuple[str, int]] = []  #: path and bytes on the wire, headers included
        self.connections: set[socket.socket] = set()
        self._random = random.Random(seed)

    def fate(self, request: bytes) -> Fate:
        fate: Fate = "pass"
        if request.startswith(b"POST"):
            if self.planned:
                fate = self.planned.pop(0)
            elif self._random.random() < self.loss:
                fate = "before" if self._random.random() < 0.5 else "after"
            self.posts.append((request, fate))
        return fate

    def hang_up(self) -> None:
        """Close the connections that browsers have kept, as time does between two visits."""
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.open.set()
        self.shutdown()
        self.server_close()


class _Connection(socketserver.StreamRequestHandler):
    server: Relay
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        if self.server.handshake:
            time.sleep(self.server.round_trip)
        with suppress(OSError):
            while self._pass_one():
                pass

    def _pass_one(self) -> bool:
        relay = self.server
        request = _read_message(self.rfile)
        fate = relay.fate(request)
        if fate == "limited":
            self.wfile.write(_TOO_MANY_REQUESTS)
            return True
        time.sleep(relay.round_trip / 2)
        if fate != "before":
            with socket.create_connection(("127.0.0.1", relay.upstream)) as upstream:
                upstream.sendall(request)
                with upstream.makefile("rb") as stream:
                    answer = _read_message(stream)
        time.sleep(relay.round_trip / 2)
        if fate == "silent":
            self.rfile.read()
        elif fate != "pass":
            # Chromium would itself resend after a bare close, and hide the loss from the page.
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n")
        else:
            if request.startswith(b"POST"):
                relay.open.wait()
            with relay.downlink:
                time.sleep(8 * len(answer) / relay.bits_per_second)
            relay.answers.append((request.split()[1].decode(), len(answer)))
            self.wfile.write(answer)
        return fate == "pass"
