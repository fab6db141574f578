"""A view's signature says what it reads and answers, both to Flask and to /openapi.json.

Its parameter `body` or `query` is read from the request. It returns an answer that msgspec can
encode, a Response that is a page, or a Png.
"""

from collections.abc import Callable
from functools import wraps
from types import UnionType
from typing import Any, Generic, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from flask import Blueprint, Response

from game.web.answers import as_json
from game.web.bodies import Body, Query

Answer = TypeVar("Answer")
View = Callable[..., object]


class Unfinished(NamedTuple, Generic[Answer]):
    """Sent with status 202: the same request carries the work on."""

    answer: Answer


class Png(Response):
    default_mimetype = "image/png"


class Shape(NamedTuple):
    body: type[Body] | None
    query: type[Query] | None
    answer: object
    unfinished: object


def shape_of(view: View) -> Shape:
    hints = get_type_hints(view)
    if "return" not in hints:
        raise TypeError(f"the view {view.__module__}.{view.__name__} must annotate what it returns")
    answer, unfinished = hints["return"], None
    if get_origin(answer) in (Union, UnionType):
        answer, later = get_args(answer)
        (unfinished,) = get_args(later)
    return Shape(hints.get("body"), hints.get("query"), answer, unfinished)


class Routes:
    """A blueprint of such views. Its name and a view's make an operationId, so neither changes."""

    def __init__(self, name: str) -> None:
        self.blueprint = Blueprint(name, __name__)

    def get(self, rule: str, **options: Any) -> Callable[[View], object]:
        return lambda view: self.blueprint.get(rule, **options)(_bound(view))

    def post(self, rule: str) -> Callable[[View], object]:
        return lambda view: self.blueprint.post(rule)(_bound(view))


def _bound(view: View) -> Callable[..., Response]:
    body, query, *_ = shape_of(view)
    readers = {name: kind.read for name, kind in (("body", body), ("query", query)) if kind}

    @wraps(view)
    def respond(**arguments: Any) -> Response:
        for name, read in readers.items():
            arguments[name] = read()
        answer = view(**arguments)
        if isinstance(answer, Unfinished):
            return as_json(answer.answer, 202)
        return answer if isinstance(answer, Response) else as_json(answer)

    return respond
