"""`twenty48 restore`."""

import argparse
from pathlib import Path

from game.cli.arguments import Commands
from game.cli.stopping import cleaning_up_when_stopped
from game.store.restoring import restore
from game.web.settings import BadSetting, Settings


def _restore(arguments: argparse.Namespace) -> None:
    target = Settings.from_environment().sqlite_file
    if target is None:
        raise BadSetting("DATABASE_URL is not SQLite; restore PostgreSQL with pg_restore")
    with cleaning_up_when_stopped():
        replaced = restore(arguments.file, target)
    print(f"Restored {arguments.file} to {target}")
    if replaced:
        print(f"The database that it replaced is in {replaced}; remove that when you are sure")


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("restore", help="put a backup back, with the server stopped")
    command.add_argument("file", metavar="FILE", type=Path)
    command.set_defaults(run=_restore)
