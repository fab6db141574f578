"""One player, talking to a real server over one kept-alive connection."""

import json
import time
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple, Self


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, port: int, cookie: str = "") -> None:
        self.cookie = cookie
        self._connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self._used = 0.0

    def request(
        self, method: str, path: str, body: object = None, headers: dict[str, str] | None = None
    ) -> Reply:
        data = None if body is None else json.dumps(body).encode()
        if time.monotonic() - self._used > 1:
            self._connection.close()  # the server may have, too
        try:
            self._connection.request(method, path, data, {"Cookie": self.cookie, **(headers or {})})
            response = self._connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except BaseException:
            self._connection.close()
            raise
        self._used = time.monotonic()
        if cookie := response.headers["Set-Cookie"]:
            self.cookie = cookie.partition(";")[0]
        return reply

    def get(self, path: str) -> Reply:
        return self.request("GET", path)

    def post(self, path: str, **fields: object) -> Reply:
        return self.request("POST", path, fields or None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()
