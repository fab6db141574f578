"""`twenty48 scores`: the host's view of public names, and their removal."""

import argparse
from contextlib import closing

from game.cli.arguments import Commands, positive
from game.cli.database import open_existing_database
from game.play import calendar
from game.store import sharing
from game.store.database import Database
from game.store.leaderboard import entries, moderation
from game.store.timeouts import without_timeouts
from game.web.settings import BadSetting


def _list_link(address: str) -> None:
    token = address.rstrip("/").rpartition("/")[2]
    with closing(open_existing_database()) as database:
        shared = sharing.load(database, token)
        if shared is None:
            raise BadSetting(f"there is no shared game at {address!r}")
        found = entries.top(database, entries.link_leaderboard(token), entries.TOP)
    print("id\tscore\tname")
    print(token, shared.game.score, shared.name or "", sep="\t")
    for _, result in found:
        print(result.id, result.score, result.name, sep="\t")


def _in_view(database: Database) -> list[str]:
    """Past weeks are shown nowhere."""
    this_week = entries.weekly("", calendar.today())
    every = entries.public_leaderboards(database)
    return [one for one in every if not entries.is_weekly(one) or one.endswith(this_week)]


def _list_scores(arguments: argparse.Namespace) -> None:
    if arguments.link:
        _list_link(arguments.link)
        return
    with closing(open_existing_database()) as database, without_timeouts():
        boards = [arguments.board] if arguments.board else _in_view(database)
        ranked = [one for board in boards for one in entries.top(database, board, arguments.top)]
    print("id\tboard\trank\tscore\tname" if ranked else "No entries.")
    shown = set()
    for rank, entry in ranked:
        if entry.game_id not in shown:  # a game may be on the week's leaderboard too
            print(entry.id, entry.leaderboard, rank, entry.score, entry.name, sep="\t")
        shown.add(entry.game_id)


def _remove_scores(arguments: argparse.Namespace) -> None:
    with closing(open_existing_database()) as database:
        # Removing one may remove others with the same name, so all are looked up first.
        known = (entries.by_id, sharing.load)
        unknown = [one for one in arguments.ids if not any(find(database, one) for find in known)]
        for one in arguments.ids:
            moderation.remove(database, one)
    print(f"Removed {len(arguments.ids) - len(unknown)} of {len(arguments.ids)}.")
    if unknown:
        raise BadSetting(f"no entry has the id {', '.join(unknown)}; see `twenty48 scores`")


def _allow_name(arguments: argparse.Namespace) -> None:
    with closing(open_existing_database()) as database:
        if not moderation.allow(database, arguments.name):
            raise BadSetting(f"the name {arguments.name!r} is not refused")
    print("That name can be used again.")


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("scores", help="list or remove leaderboard entries")
    command.set_defaults(run=_list_scores, board=None, link=None, top=entries.TOP)
    actions = command.add_subparsers(metavar="ACTION")
    action = actions.add_parser("list", help="list entries (the default)")
    action.add_argument("--board", help="such as 4-even or daily-2030-01-31; default: all")
    action.add_argument("--link", metavar="URL", help="a shared game's name and results instead")
    action.add_argument(
        "--top", type=positive, default=entries.TOP, help="default: %(default)s a board"
    )
    action = actions.add_parser("remove", help="remove entries for good, and refuse their names")
    action.add_argument("ids", metavar="ID", nargs="+")
    action.set_defaults(run=_remove_scores)
    action = actions.add_parser("allow", help="accept a removed name again")
    action.add_argument("name", metavar="NAME")
    action.set_defaults(run=_allow_name)
