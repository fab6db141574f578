"""The `twenty48` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from game.coach.model import SHIPPED, BadModel
from game.store import copying
from game.store.errors import Unavailable, Unusable
from game.store.opening import open_url
from game.web.server import serve
from game.web.settings import BadSetting, Settings


def _serve(arguments: argparse.Namespace) -> None:
    flags = {"GAME_HOST": arguments.host, "PORT": arguments.port}
    serve(Settings.from_environment(os.environ | {k: v for k, v in flags.items() if v}))


def _backup(arguments: argparse.Namespace) -> None:
    source = Settings.from_environment().sqlite_file
    if source is None:
        raise BadSetting("DATABASE_URL is not SQLite; back PostgreSQL up with pg_dump")
    copying.backup(source, arguments.file)
    print(f"Copied {source} to {arguments.file}")


def _copy_db(arguments: argparse.Namespace) -> None:
    settings = Settings.from_environment()
    # DATABASE_URL may well name the target already.
    source = settings.sqlite_file or settings.default_file
    with closing(open_url(arguments.url, "URL")) as target:
        counts = copying.copy_into(source, target)
    rows = ", ".join(f"{count} {table}" for table, count in counts.items() if count) or "no rows"
    print(f"Copied {rows} from {source} to {target.name}; set DATABASE_URL to use it")


def _train(arguments: argparse.Namespace) -> None:
    if arguments.seed < 0 or arguments.moves < 1:
        raise BadSetting("--seed must be 0 or more, and --moves 1 or more")
    try:
        from game.coach.training import train
    except ImportError as error:
        raise BadSetting(f"training needs {error.name}: pip install numba tqdm") from None
    train(arguments.out, arguments.seed, arguments.moves)
    print(f"Wrote {arguments.out}; to serve it, put it in place of {SHIPPED}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="twenty48", description="The game 2048, on a server.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="serve the game")
    command.add_argument("--host", help="address to listen on (default: GAME_HOST or 127.0.0.1)")
    command.add_argument("--port", help="port to listen on (default: PORT or 2048)")
    command.set_defaults(run=_serve)

    command = commands.add_parser("backup", help="copy the SQLite database, even while in use")
    command.add_argument("file", metavar="FILE", type=Path)
    command.set_defaults(run=_backup)

    command = commands.add_parser("copy-db", help="copy the SQLite database into PostgreSQL")
    command.add_argument("url", metavar="URL", help="of a database that has no players")
    command.set_defaults(run=_copy_db)

    command = commands.add_parser("train", help="train the coach's network by self-play")
    command.add_argument("--out", type=Path, default=Path(SHIPPED.name), help="file to write")
    command.add_argument("--seed", type=int, default=2048, help="default: %(default)s")
    command.add_argument("--moves", type=int, default=1500, help="millions; default: %(default)s")
    command.set_defaults(run=_train)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (BadModel, BadSetting, Unusable) as error:
        sys.exit(f"twenty48: {error}")
    except Unavailable as error:
        sys.exit(f"twenty48: the database failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
