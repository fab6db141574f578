"""The `twenty48` command. Each module here adds some of its subcommands."""

import argparse
import io
import sys
from collections.abc import Sequence

from game import Malformed, __version__
from game.arena.errors import ArenaError
from game.cli import arena, database, moderators, pruning, restoring, scores, serving, training
from game.coach.model import BadModel
from game.serving.address import CannotListen
from game.store.errors import Unavailable, Unusable
from game.web.settings import BadSetting


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="twenty48", description="The game 2048, on a server.")
    parser.add_argument("--version", action="version", version=f"twenty48 {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    for group in (serving, database, restoring, pruning, scores, moderators, arena, training):
        group.add_commands(commands)
    return parser


def _refuse_stray_password(words: Sequence[str]) -> None:
    """An error would repeat the argument. Only copy-db takes such a URL, and repeats none of it."""
    for word in words[2:] if words and words[0] == "copy-db" else words:
        if "://" in word and ("@" in word or "password" in word):
            sys.exit("twenty48: a database's URL goes in DATABASE_URL, or alone after copy-db")


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and paths may hold characters that the output's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    _refuse_stray_password(words)
    arguments = _parser().parse_args(words)
    try:
        arguments.run(arguments)
    except (ArenaError, BadModel, BadSetting, CannotListen, Malformed, Unusable) as error:
        sys.exit(f"twenty48: {error}")
    except Unavailable as error:
        sys.exit(f"twenty48: the database failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
