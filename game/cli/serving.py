"""`twenty48 serve`."""

import argparse
import os
from contextlib import suppress
from functools import partial

from game.cli.arguments import Commands
from game.serving import server
from game.serving.address import claimed
from game.store.errors import Unavailable, Unusable
from game.web import Settings, create_app


def _serve(arguments: argparse.Namespace) -> None:
    flags = {"GAME_HOST": arguments.host, "PORT": arguments.port}
    settings = Settings.from_environment(os.environ | {k: v for k, v in flags.items() if v})
    with claimed(settings.host, settings.port) as address:
        settings.open_database()  # so that it is upgraded, or refused, once and not by each worker
        # A worker does not upgrade, because it must start even while the database is away.
        make_app = partial(create_app, settings, upgrade=False)
        server.run(make_app, address, settings.port, settings.workers)
    if settings.sqlite_file and settings.sqlite_file.is_file():
        # The last connection to close folds SQLite's log into the one file that a host would copy.
        with suppress(Unavailable, Unusable):
            settings.open_database()


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("serve", help="serve the game")
    host = "address to listen on; 0.0.0.0 lets in your network (default: GAME_HOST or 127.0.0.1)"
    command.add_argument("--host", help=host)
    command.add_argument("--port", help="port to listen on (default: PORT or 2048)")
    command.set_defaults(run=_serve)
