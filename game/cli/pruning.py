"""`twenty48 prune`."""

import argparse
from contextlib import closing

from game.cli.arguments import Commands, positive
from game.cli.database import open_existing_database
from game.play import pruning

#: Twice as long as a browser keeps the cookie.
_PLAYER_DAYS = 730


def _prune(arguments: argparse.Namespace) -> None:
    with closing(open_existing_database()) as database:
        players, visitors, total = pruning.find(database, arguments.days)
        print(f"Visitors who never played, away over a week: {len(visitors):,}")
        print(f"Players away over {arguments.days:,} days, with their games: {len(players):,}")
        if arguments.yes:
            print(f"Removed {pruning.remove(database, visitors + players):,} of {total:,}.")
        else:
            print(f"Nothing was removed. With --yes, {len(visitors + players):,} of {total:,} go.")


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("prune", help="count players who have long been away")
    command.add_argument(
        "--days", type=positive, default=_PLAYER_DAYS, help="how long (default: %(default)s)"
    )
    command.add_argument("--yes", action="store_true", help="remove them, for good")
    command.set_defaults(run=_prune)
