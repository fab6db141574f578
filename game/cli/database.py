"""`twenty48 backup`, `copy-db` and `stats`."""

import argparse
from contextlib import closing
from pathlib import Path

from game.cli.arguments import Commands, positive
from game.cli.stopping import cleaning_up_when_stopped
from game.play import census
from game.store import copying, rotation
from game.store.database import Database
from game.store.opening import open_url
from game.store.sqlite import require_file
from game.web.settings import BadSetting, Settings


def open_existing_database() -> Database:
    settings = Settings.from_environment()
    if settings.sqlite_file:
        require_file(settings.sqlite_file)
    return settings.open_database()


def _backup(arguments: argparse.Namespace) -> None:
    source = Settings.from_environment().sqlite_file
    if source is None:
        raise BadSetting("DATABASE_URL is not SQLite; back PostgreSQL up with pg_dump")
    if "://" in arguments.path:  # it is not repeated, because it may hold a password
        raise BadSetting("backup takes a file or a folder, not a URL")
    target, removed = Path(arguments.path), list[Path]()
    with cleaning_up_when_stopped():
        if arguments.keep:
            target, removed = rotation.add_backup(source, target, arguments.keep)
        else:
            copying.backup(source, target)
    print(f"Copied {source} to {target}")
    for path in removed:
        print(f"Removed {path}")


def _copy_db(arguments: argparse.Namespace) -> None:
    settings = Settings.from_environment()
    # DATABASE_URL may well name the target already.
    source = settings.sqlite_file or settings.default_file
    require_file(source)  # before opening the target, which may create it
    with cleaning_up_when_stopped(), closing(open_url(arguments.url, "URL")) as target:
        counts = copying.copy_into(source, target)
    rows = ", ".join(f"{count} {table}" for table, count in counts.items() if count) or "no rows"
    print(f"Copied {rows} from {source} to {target.name}; set DATABASE_URL to use it")


def _stats(arguments: argparse.Namespace) -> None:
    with closing(open_existing_database()) as database:
        found = census.take(database)
    print(f"Players: {found.players:,}")
    print(f"Players who moved today (UTC): {found.played_today:,}")
    print(f"Visitors who have not moved: {found.visitors:,}")
    print(f"Games: {found.games:,}")


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("backup", help="copy the SQLite database, even while in use")
    command.add_argument("path", metavar="PATH", help="a new file, or with --keep a folder")
    keep = "add a backup to the folder, and remove all but the last N"
    command.add_argument("--keep", metavar="N", type=positive, help=keep)
    command.set_defaults(run=_backup)

    command = commands.add_parser("copy-db", help="copy the SQLite database into PostgreSQL")
    command.add_argument("url", metavar="URL", help="of a database that has no players")
    command.set_defaults(run=_copy_db)

    command = commands.add_parser("stats", help="count players and games")
    command.set_defaults(run=_stats)
