"""The applications that bench.throughput compares with. Neither plays a game.

`python -m bench.yardsticks [REDIS_PORT]` serves one just as `twenty48 serve` does the game: the
same server, ASGI adapter, workers and threads.
"""

import sys
from functools import partial

from flask import Flask, session
from flask_session import Session
from redis import Redis

from game.serving import server
from game.web.settings import Settings


def bare() -> Flask:
    """No session at all."""
    app = Flask(__name__)
    app.add_url_rule("/<path:_>", "any", lambda _: {"moved": True}, methods=["POST"])
    return app


def counter(redis_port: int) -> Flask:
    """Stock Flask-Session on Redis, bumping a counter."""
    app = Flask(__name__)
    app.config.update(SESSION_TYPE="redis", SESSION_REDIS=Redis("127.0.0.1", redis_port))
    Session(app)

    @app.post("/<path:_>")
    def bump(_: str) -> dict[str, object]:
        session["count"] = session.get("count", 0) + 1
        return {"moved": True, "count": session["count"]}

    return app


def main() -> None:
    settings = Settings.from_environment()
    make_app = partial(counter, int(sys.argv[1])) if sys.argv[1:] else bare
    server.run(make_app, settings.host, settings.port, settings.workers)


if __name__ == "__main__":
    main()
