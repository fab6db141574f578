"""A program's conversation with the server, with nothing left to chance but ids and tokens."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from flask import Flask
from flask.testing import FlaskClient

from game.store.database import Database
from game.web import Settings, create_app

_FIRST_DAY = 1_893_499_200  # noon on 2030-01-01, UTC


class Conversation:
    """Requests from named visitors, each at a stated time."""

    def __init__(self, app: Flask) -> None:
        self.now = _FIRST_DAY
        self.database: Database = app.extensions["twenty48"].database
        self.lines: list[dict[str, Any]] = []
        self.clients: dict[str, FlaskClient] = defaultdict(app.test_client)

    def ask(self, who: str, method: str, path: str, body: object = None, key: str = "") -> Any:
        self.now += 1
        headers = {"Idempotency-Key": key} if key else {}
        response = self.clients[who].open(
            path, method=method, json=body, headers=headers, buffered=True
        )
        self.lines.append(
            {
                "time": self.now,
                "request": [who, method, path, body, key],
                "status": response.status_code,
                "answer": response.json,
            }
        )
        return response.json


@contextmanager
def steady(folder: Path, database_url: str = "") -> Iterator[Conversation]:
    """A server whose database, if it is new, gets a known secret for its daily boards."""
    seeds = (f"dealt-{number}" for number in itertools.count())
    app = create_app(Settings(data_dir=folder, database_url=database_url, rate_limit=False))
    conversation = Conversation(app)
    with conversation.database.connect() as connection:
        connection.exec_driver_sql(
            "INSERT INTO secrets VALUES ('daily', '2048') ON CONFLICT DO NOTHING"
        )
    with (
        closing(conversation.database),
        patch("time.time", lambda: conversation.now),
        patch("game.engine.game.secrets", SimpleNamespace(token_hex=lambda _: next(seeds))),
    ):
        yield conversation
