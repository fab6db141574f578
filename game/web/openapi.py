"""The OpenAPI description, built from the routes and the types that they read and write."""

import re
from functools import lru_cache
from typing import Any

import msgspec
from flask import Flask, Response
from msgspec import Struct

from game import Direction
from game.web.cookies import SESSION
from game.web.errors import Error
from game.web.views import Png, shape_of

_ERRORS = {
    400: "bad_direction, bad_request or name_refused",
    403: "cross_site",
    404: "no_game or not_found",
    409: "stale, not_possible or like_the_coach",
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


def document(app: Flask, root: str) -> dict[str, Any]:
    return {**_encoded_parts(app), "servers": [{"url": root or "/"}]}


@lru_cache(maxsize=1)
def _encoded_parts(app: Flask) -> dict[str, msgspec.Raw]:
    return {name: msgspec.Raw(msgspec.json.encode(part)) for name, part in _parts(app).items()}


def _parts(app: Flask) -> dict[str, Any]:
    shapes = [shape_of(view) for view in app.view_functions.values()]
    kinds = list({Error, *(kind for shape in shapes for kind in shape if kind)} - {Response, Png})
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schema_of = dict(zip(kinds, references, strict=True))

    def content(kind: object) -> dict[str, Any]:
        if kind is Response:
            return {"text/html": {"schema": {"type": "string"}}}
        if kind is Png:
            return {"image/png": {}}
        return {"application/json": {"schema": schema_of[kind]}}

    def fields(kind: type[Struct] | None) -> dict[str, Any]:
        return dict(schemas[kind.__name__]["properties"]) if kind else {}

    paths: dict[str, dict[str, Any]] = {}
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        body, query, answer = shape_of(view)
        failure = content(Error) | (content(Response) if answer is Response else {})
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
        "paths": paths,
        "security": [{}, {"player": []}],
        "components": {"schemas": schemas, "securitySchemes": {"player": player}},
    }


def _path_value(name: str) -> dict[str, Any]:
    schema = _PATH_VALUES.get(name, {"type": "string"})
    return {"name": name, "in": "path", "required": True, "schema": schema}
