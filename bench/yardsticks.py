"""The applications that bench.throughput compares with. Neither plays a game."""

import os

from flask import Flask, session
from flask_session import Session
from redis import Redis


def bare() -> Flask:
    """No session at all."""
    app = Flask(__name__)
    app.add_url_rule("/<path:_>", "any", lambda _: {"moved": True}, methods=["POST"])
    return app


def counter() -> Flask:
    """Stock Flask-Session on Redis, bumping a counter."""
    app = Flask(__name__)
    redis = Redis("127.0.0.1", int(os.environ["REDIS_PORT"]))
    app.config.update(SESSION_TYPE="redis", SESSION_REDIS=redis)
    Session(app)

    @app.post("/<path:_>")
    def bump(_: str) -> dict[str, object]:
        session["count"] = session.get("count", 0) + 1
        return {"moved": True, "count": session["count"]}

    return app
