"""The `twenty48` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from game.store.errors import Unavailable, Unusable
from game.web.server import serve
from game.web.settings import BadSetting, Settings


def _serve(arguments: argparse.Namespace) -> None:
    flags = {"GAME_HOST": arguments.host, "PORT": arguments.port}
    serve(Settings.from_environment(os.environ | {k: v for k, v in flags.items() if v}))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="twenty48", description="The game 2048, on a server.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="serve the game")
    command.add_argument("--host", help="address to listen on (default: GAME_HOST or 127.0.0.1)")
    command.add_argument("--port", help="port to listen on (default: PORT or 2048)")
    command.set_defaults(run=_serve)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (BadSetting, Unusable, Unavailable) as error:
        sys.exit(f"twenty48: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
