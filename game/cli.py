"""The `twenty48` command."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from game import Malformed, Rules, Spawn
from game.arena import contest
from game.arena.errors import ArenaError
from game.arena.opponents import OPPONENTS
from game.coach.model import SHIPPED, BadModel
from game.engine.rules import SIZES
from game.play import census
from game.store import copying, entries, links, moderation, results
from game.store.database import Database
from game.store.errors import Unavailable, Unusable
from game.store.opening import open_url
from game.store.sqlite import require_file
from game.web.server import serve
from game.web.settings import BadSetting, Settings

#: What `kill`, a service manager or a closed terminal sends. Windows has no SIGHUP.
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

#: Millions of moves that the shipped networks were trained for.
_MAIN_MOVES, _PUPIL_MOVES = 800, 40


@contextmanager
def _cleaning_up_when_stopped() -> Iterator[None]:
    """Turn a stop signal into SystemExit, so that temporary files, which hold secrets, go."""
    # A signal that is ignored, as under nohup, stays ignored.
    fatal = [number for number in _STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]

    def stop(received: int, _frame: object) -> None:
        for number in fatal:
            signal.signal(number, signal.SIG_IGN)  # a second one must not cut the cleaning short
        sys.exit(128 + received)

    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _open_existing_database() -> Database:
    settings = Settings.from_environment()
    if settings.sqlite_file:
        require_file(settings.sqlite_file)
    return settings.open_database()


def _serve(arguments: argparse.Namespace) -> None:
    flags = {"GAME_HOST": arguments.host, "PORT": arguments.port}
    serve(Settings.from_environment(os.environ | {k: v for k, v in flags.items() if v}))


def _backup(arguments: argparse.Namespace) -> None:
    source = Settings.from_environment().sqlite_file
    if source is None:
        raise BadSetting("DATABASE_URL is not SQLite; back PostgreSQL up with pg_dump")
    with _cleaning_up_when_stopped():
        copying.backup(source, arguments.file)
    print(f"Copied {source} to {arguments.file}")


def _copy_db(arguments: argparse.Namespace) -> None:
    settings = Settings.from_environment()
    # DATABASE_URL may well name the target already.
    source = settings.sqlite_file or settings.default_file
    require_file(source)  # before opening the target, which may create it
    with _cleaning_up_when_stopped(), closing(open_url(arguments.url, "URL")) as target:
        counts = copying.copy_into(source, target)
    rows = ", ".join(f"{count} {table}" for table, count in counts.items() if count) or "no rows"
    print(f"Copied {rows} from {source} to {target.name}; set DATABASE_URL to use it")


def _train(arguments: argparse.Namespace) -> None:
    try:
        from game.coach.training import train, train_pupils
    except ImportError as error:
        raise BadSetting(f"training needs {error.name}: pip install numba tqdm") from None
    if arguments.pupils:
        train_pupils(arguments.pupils, arguments.seed, arguments.moves or _PUPIL_MOVES)
        print(f"Wrote into {arguments.pupils}; to serve those files, put them in {SHIPPED.parent}")
        return
    train(arguments.out, arguments.seed, arguments.moves or _MAIN_MOVES)
    print(f"Wrote {arguments.out}; to serve it, put it in place of {SHIPPED}")


def _arena(arguments: argparse.Namespace) -> None:
    plan = contest.Plan(
        bot=arguments.bot,
        against=arguments.against,
        rules=Rules(arguments.size, arguments.spawn),
        seed=arguments.seed,
        games=arguments.games,
        max_moves=arguments.max_moves or contest.default_max_moves(arguments.size),
    )
    with _cleaning_up_when_stopped():
        contest.run(plan, jobs=arguments.jobs, as_json=arguments.json, save_in=arguments.save)


def _stats(arguments: argparse.Namespace) -> None:
    with closing(_open_existing_database()) as database:
        found = census.take(database)
    print(f"Players: {found.players:,}")
    print(f"Players who moved today (UTC): {found.played_today:,}")
    print(f"Visitors who have not moved: {found.visitors:,}")
    print(f"Games: {found.games:,}")


def _list_link(address: str) -> None:
    token = address.rstrip("/").rpartition("/")[2]
    with closing(_open_existing_database()) as database:
        shared = links.load(database, token)
        if shared is None:
            raise BadSetting(f"there is no shared game at {address!r}")
        found = results.load(database, token)
    print("id\tscore\tname")
    print(token, shared.game.score, shared.name or "", sep="\t")
    for result in found:
        print(result.id, result.score, result.name, sep="\t")


def _list_scores(arguments: argparse.Namespace) -> None:
    if arguments.link:
        _list_link(arguments.link)
        return
    with closing(_open_existing_database()) as database:
        boards = [arguments.board] if arguments.board else entries.leaderboards(database)
        ranked = [one for board in boards for one in entries.top(database, board, arguments.top)]
    print("id\tboard\trank\tscore\tname" if ranked else "No entries.")
    for rank, entry in ranked:
        print(entry.id, entry.leaderboard, rank, entry.score, entry.name, sep="\t")


def _remove_scores(arguments: argparse.Namespace) -> None:
    with closing(_open_existing_database()) as database:
        unknown = [one for one in arguments.ids if not moderation.remove(database, one)]
    print(f"Removed {len(arguments.ids) - len(unknown)} of {len(arguments.ids)}.")
    if unknown:
        raise BadSetting(f"no entry has the id {', '.join(unknown)}; see `twenty48 scores`")


def _positive(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**31):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {2**31 - 1}")
    return int(text)


def _opponents(text: str) -> list[str]:
    names = [name.strip() for name in text.lower().split(",") if name.strip()]
    if names == ["none"]:
        return []
    for name in names:
        if name not in OPPONENTS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(OPPONENTS)}")
    return list(dict.fromkeys(names))


def _add_arena_arguments(command: argparse.ArgumentParser) -> None:
    add, default = command.add_argument, "default: %(default)s"
    add("bot", metavar="BOT.py", type=Path, help="a file that defines choose(board) -> Direction")
    add("--games", metavar="N", type=_positive, default=20, help=f"for each player; {default}")
    choices = "; ".join(f"{name}: {one.description}" for name, one in OPPONENTS.items())
    against = f"none, or any of these ({choices}); {default}"
    add("--against", metavar="NAMES", type=_opponents, default="random,corner,coach", help=against)
    add("--seed", default="1", help=f"any text; another seed deals other games; {default}")
    add("--size", type=int, choices=SIZES, default=Rules().size, help=default)
    add("--spawn", choices=[rule.value for rule in Spawn], default=Rules().spawn, help=default)
    limit = f"stop each game there; default: {contest.LARGE_BOARD_MOVES} from 5x5 up, else never"
    add("--max-moves", metavar="N", type=_positive, help=limit)
    add("--jobs", metavar="N", type=_positive, help="games at a time; default: one for each core")
    add("--save", metavar="FOLDER", type=Path, help="write a record file for each game there")
    add("--json", action="store_true", help="print JSON instead of a table")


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
    command.add_argument("--seed", type=_positive, default=2048, help="default: %(default)s")
    moves = f"millions; default: {_MAIN_MOVES}, or {_PUPIL_MOVES} for each pupil"
    command.add_argument("--moves", type=_positive, help=moves)
    pupils = "train the three small networks that advise people instead, into this folder"
    command.add_argument("--pupils", type=Path, metavar="FOLDER", help=pupils)
    command.set_defaults(run=_train)

    command = commands.add_parser("arena", help="measure a bot of your own against others")
    _add_arena_arguments(command)
    command.set_defaults(run=_arena)

    command = commands.add_parser("stats", help="count players and games")
    command.set_defaults(run=_stats)

    command = commands.add_parser("scores", help="list or remove leaderboard entries")
    command.set_defaults(run=_list_scores, board=None, link=None, top=100)
    actions = command.add_subparsers(metavar="ACTION")
    action = actions.add_parser("list", help="list entries (the default)")
    action.add_argument("--board", help="such as 4-even or daily-2030-01-31; default: all")
    action.add_argument("--link", metavar="URL", help="a shared game's name and results instead")
    action.add_argument("--top", type=_positive, default=100, help="default: %(default)s a board")
    action = actions.add_parser("remove", help="remove entries for good")
    action.add_argument("ids", metavar="ID", nargs="+")
    action.set_defaults(run=_remove_scores)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and paths may hold characters that the output's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (ArenaError, BadModel, BadSetting, Malformed, Unusable) as error:
        sys.exit(f"twenty48: {error}")
    except Unavailable as error:
        sys.exit(f"twenty48: the database failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
