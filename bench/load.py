"""Players who each send a move as soon as the last is answered, from one light thread."""

import re
import selectors
import socket
import time
from collections.abc import Sequence
from typing import NamedTuple

from bench.measuring import ROUND

_LENGTH = re.compile(rb"(?i)content-length: (\d+)")
_COOKIE = re.compile(rb"(?i)set-cookie: ([^;]+)")


class Load(NamedTuple):
    moves_a_second: float  #: only those that changed a board, and so were stored
    times: list[float]  #: milliseconds for every request


class _Player:
    def __init__(self, port: int, size: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.new = ("/new", f'{{"size": {size}}}')
        self.cookie, self.received, self.turn = b"", b"", 0

    def send(self, path: str, body: str = "") -> None:
        head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(body)}\r\nCookie: "
        self.sent = time.perf_counter()
        self.socket.sendall(head.encode() + self.cookie + b"\r\n\r\n" + body.encode())

    def receive(self) -> bytes | None:
        """The answer's body, once it is whole."""
        if not (more := self.socket.recv(65536)):
            raise ConnectionError("the server hung up")
        self.received += more
        head, whole, body = self.received.partition(b"\r\n\r\n")
        if not (whole and (length := _LENGTH.search(head)) and len(body) == int(length[1])):
            return None
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(self.received)
        if not self.cookie and (cookie := _COOKIE.search(head)):
            self.cookie = cookie[1]
        self.received = b""
        return body


def run(port: int, seconds: float, sizes: Sequence[int] = (5,) * 32) -> Load:
    """A player for each size, on a fresh game whenever theirs ends."""
    players = [_Player(port, size) for size in sizes]
    moves, times, busy = 0, [], len(players)
    began = time.perf_counter()
    with selectors.DefaultSelector() as selector:
        for player in players:
            selector.register(player.socket, selectors.EVENT_READ, player)
            player.send(*player.new)
        while busy:
            if not (ready := selector.select(30)):
                raise TimeoutError("the server fell silent")
            for key, _ in ready:
                player = key.data
                if (body := player.receive()) is None:
                    continue
                now = time.perf_counter()
                times.append((now - player.sent) * 1000)
                moves += b'"moved":true' in body
                player.turn += 1
                if now > began + seconds:
                    selector.unregister(player.socket)
                    player.socket.close()
                    busy -= 1
                elif b'"over":true' in body:
                    player.send(*player.new)
                else:
                    player.send(f"/move/{ROUND[player.turn % 4]}")
    return Load(moves / (time.perf_counter() - began), times)
