"""Our server with next to no application, which starts in a third of the time."""

import os
from types import SimpleNamespace

from flask import Flask

from game.serving import server


def make_app():
    app = Flask(__name__)
    app.extensions.update(assets=SimpleNamespace(serves=lambda _: False), sync=lambda: None)
    app.post("/")(lambda: "done")
    return app


if __name__ == "__main__":
    server.run(make_app, "127.0.0.1", int(os.environ["PORT"]), int(os.environ["GAME_WORKERS"]))
