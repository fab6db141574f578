"""`twenty48 serve`."""

import argparse
import os

from game.cli.arguments import Commands
from game.web.server import serve
from game.web.settings import Settings


def _serve(arguments: argparse.Namespace) -> None:
    flags = {"GAME_HOST": arguments.host, "PORT": arguments.port}
    serve(Settings.from_environment(os.environ | {k: v for k, v in flags.items() if v}))


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("serve", help="serve the game")
    command.add_argument("--host", help="address to listen on (default: GAME_HOST or 127.0.0.1)")
    command.add_argument("--port", help="port to listen on (default: PORT or 2048)")
    command.set_defaults(run=_serve)
