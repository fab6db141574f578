"""A view's signature says what it reads and answers, both to Flask and to /openapi.json.

Its parameter `body` or `query` is read from the request. It returns an answer that msgspec can
encode, a Response that is a page, or a Png. A route that is `slow` waits for its asker's turn, and
hands its work to `game.slow`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, get_type_hints

from flask import Blueprint, Response

from game.web import current
from game.web.answers import as_json
from game.web.bodies import Body, Query

View = Callable[..., object]


class Png(Response):
    default_mimetype = "image/png"


class Shape(NamedTuple):
    body: type[Body] | None
    query: type[Query] | None
    answer: object


def shape_of(view: View) -> Shape:
    hints = get_type_hints(view)
    if "return" not in hints:
        raise TypeError(f"the view {view.__module__}.{view.__name__} must annotate what it returns")
    return Shape(hints.get("body"), hints.get("query"), hints["return"])


class Routes:
    """A blueprint of such views. Its name and a view's make an operationId, so neither changes."""

    def __init__(self, name: str) -> None:
        self.blueprint = Blueprint(name, __name__)

    def get(self, rule: str, *, slow: bool = False, **options: Any) -> Callable[[View], object]:
        return lambda view: self.blueprint.get(rule, **options)(_bound(view, slow))

    def post(self, rule: str, *, slow: bool = False) -> Callable[[View], object]:
        return lambda view: self.blueprint.post(rule)(_bound(view, slow))


def _bound(view: View, slow: bool) -> Callable[..., Response]:
    body, query, _ = shape_of(view)
    readers = {name: kind.read for name, kind in (("body", body), ("query", query)) if kind}

    @wraps(view)
    def respond(**arguments: Any) -> Response:
        for name, read in readers.items():
            arguments[name] = read()
        answer = view(**arguments)
        return answer if isinstance(answer, Response) else as_json(answer)

    return current.slow_turn()(respond) if slow else respond
