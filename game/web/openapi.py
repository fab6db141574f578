"""The OpenAPI description, built from the routes and the types that they read and write."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec
from flask import Flask
from msgspec import Struct

from game import Direction
from game.web.cookies import SESSION
from game.web.errors import Error

View = TypeVar("View", bound=Callable[..., Any])

_ERRORS = {
    400: "bad_direction or bad_request",
    403: "cross_site",
    404: "no_game or not_found",
    409: "stale or not_possible",
    413: "too_large",
    429: "too_many_requests",
    503: "unavailable",
}
_PATH_VALUES: dict[str, Any] = {"dir": {"type": "string", "enum": list(Direction)}}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat of the player's latest change gets the same answer.",
    "schema": {"type": "string", "maxLength": 255},
}


class _Shape(NamedTuple):
    answer: object  #: any type that msgspec can encode
    body: type[Struct] | None
    query: type[Struct] | None
    unfinished: type[Struct] | None


_SHAPES: dict[Callable[..., object], _Shape] = {}


def describe(
    answer: object,
    body: type[Struct] | None = None,
    query: type[Struct] | None = None,
    *,
    unfinished: type[Struct] | None = None,
) -> Callable[[View], View]:
    """Say what a view answers (`str` for a page), what it reads, and any 202 answer."""

    def note(view: View) -> View:
        _SHAPES[view] = _Shape(answer, body, query, unfinished)
        return view

    return note


def require_descriptions(app: Flask) -> None:
    for rule in app.url_map.iter_rules():
        if app.view_functions[rule.endpoint] not in _SHAPES:
            raise TypeError(f"the route {rule} ({rule.endpoint}) needs @describe for /openapi.json")


def document(app: Flask, root: str) -> dict[str, Any]:
    require_descriptions(app)
    shapes = [_SHAPES[view] for view in app.view_functions.values()]
    kinds = list({Error, *(kind for shape in shapes for kind in shape if kind)})
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schema_of = dict(zip(kinds, references, strict=True))

    def content(kind: object) -> dict[str, Any]:
        return {"text/html" if kind is str else "application/json": {"schema": schema_of[kind]}}

    def fields(kind: type[Struct] | None) -> dict[str, Any]:
        return dict(schemas[kind.__name__]["properties"]) if kind else {}

    paths: dict[str, dict[str, Any]] = {}
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        answer, body, query, unfinished = _SHAPES[view]
        failure = content(Error) | (content(str) if answer is str else {})
        operation: dict[str, Any] = {
            "summary": (view.__doc__ or "").partition("\n")[0],
            "parameters": [
                *(_path_value(name) for name in sorted(rule.arguments)),
                *({"name": name, "in": "query", "schema": s} for name, s in fields(query).items()),
                *([_KEY] if "rev" in fields(body) else []),
            ],
            "responses": {
                "200": {"description": "Done", "content": content(answer)},
                **{
                    str(n): {"description": text, "content": failure} for n, text in _ERRORS.items()
                },
            },
        }
        if unfinished:
            operation["responses"]["202"] = {
                "description": "Ask again",
                "content": content(unfinished),
            }
        if body:
            required = bool(schemas[body.__name__]["required"])
            operation["requestBody"] = {"required": required, "content": content(body)}
        path = re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", rule.rule)
        methods = {method.lower() for method in rule.methods or ()} - {"head", "options"}
        for method in sorted(methods):
            name = rule.endpoint.replace(".", "_") + (f"_{method}" if len(methods) > 1 else "")
            paths.setdefault(path, {})[method] = {"operationId": name, **operation}
    player = {"type": "apiKey", "in": "cookie", "name": SESSION, "description": "Set by POST /new."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "twenty48", "version": "1"},
        "servers": [{"url": root or "/"}],
        "paths": paths,
        "security": [{}, {"player": []}],
        "components": {"schemas": schemas, "securitySchemes": {"player": player}},
    }


def _path_value(name: str) -> dict[str, Any]:
    schema = _PATH_VALUES.get(name, {"type": "string"})
    return {"name": name, "in": "path", "required": True, "schema": schema}
