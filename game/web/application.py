"""Flask, without the work that it would do again for each of a player's moves."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Flask, Request
from werkzeug.routing import MapAdapter

#: All that a URL adapter is made from, but the query, which it uses only for redirects.
_ADDRESS = ["REQUEST_METHOD", "wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO"]
_ADDRESS += ["HTTP_CONNECTION", "HTTP_UPGRADE"]  # which make it one for WebSockets
_MOST_ADDRESSES = 64


class Application(Flask):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._adapters: dict[tuple[object, ...], MapAdapter] = {}

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routing is a tenth of a move's cost, and nearly all requests go to a few addresses."""
        if request is None:
            return None
        address = tuple(map(request.environ.get, _ADDRESS))
        adapter = self._adapters.get(address)
        if adapter is None and (adapter := super().create_url_adapter(request)):
            if len(self._adapters) >= _MOST_ADDRESSES:
                self._adapters.clear()
            adapter.match = cache(adapter.match)  # type: ignore[method-assign]
            self._adapters[address] = adapter
        return adapter

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine."""
        return func
