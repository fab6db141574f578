"""`twenty48 moderator`: letting a browser remove names, and taking that back."""

import argparse
import sys
from contextlib import closing

from game.cli.arguments import Commands
from game.cli.database import open_existing_database
from game.store.leaderboard import moderation
from game.web.settings import BadSetting, Settings


def _run(arguments: argparse.Namespace) -> None:
    address = arguments.address or f"http://127.0.0.1:{Settings.from_environment().port}/"
    if not address.lower().startswith(("http://", "https://")):
        raise BadSetting(f"the game's address begins with http:// or https://: {address}")
    with closing(open_existing_database()) as database:
        if arguments.revoke:
            dismissed = moderation.dismiss_all(database)
            print(f"Moderators dismissed: {dismissed}. Unused links no longer work.")
            return
        secret = moderation.invite(database)
    minutes = moderation.INVITATION_MINUTES
    print(f"Open this in the moderator's browser, once, within {minutes} minutes:", file=sys.stderr)
    # Browsers send nothing after the "#" to any server, so no log or preview holds the secret.
    print(f"{address.partition('#')[0].rstrip('/')}/#moderator/{secret}")


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("moderator", help="print a link that makes a browser a moderator")
    command.add_argument(
        "address", nargs="?", help="the game's, as the moderator sees it (default: this computer's)"
    )
    command.add_argument("--revoke", action="store_true", help="dismiss every moderator instead")
    command.set_defaults(run=_run)
