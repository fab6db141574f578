"""`twenty48 arena`."""

import argparse
from pathlib import Path

from game import Rules, Spawn
from game.arena import contest
from game.arena.opponents import OPPONENTS
from game.cli.arguments import Commands, positive
from game.cli.stopping import cleaning_up_when_stopped
from game.engine.rules import SIZES
from game.serving.cores import core_count

#: From 5x5 up, a fair player's game can last for hours, so by default it is stopped here.
_LARGE_BOARD_MOVES = 5000


def _arena(arguments: argparse.Namespace) -> None:
    plan = contest.Plan(
        bot=arguments.bot,
        against=arguments.against,
        rules=Rules(arguments.size, arguments.spawn),
        seed=arguments.seed,
        games=arguments.games,
        max_moves=arguments.max_moves or (_LARGE_BOARD_MOVES if arguments.size >= 5 else None),
    )
    with cleaning_up_when_stopped():
        contest.run(plan, jobs=arguments.jobs, as_json=arguments.json, save_in=arguments.save)


def _opponents(text: str) -> list[str]:
    names = [name.strip() for name in text.lower().split(",") if name.strip()]
    if names == ["none"]:
        return []
    for name in names:
        if name not in OPPONENTS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(OPPONENTS)}")
    return list(dict.fromkeys(names))


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("arena", help="measure a bot of your own against others")
    command.set_defaults(run=_arena)
    add, default = command.add_argument, "default: %(default)s"
    add("bot", metavar="BOT.py", type=Path, help="a file that defines choose(board) -> Direction")
    add("--games", metavar="N", type=positive, default=20, help=f"for each player; {default}")
    choices = "; ".join(f"{name}: {one.description}" for name, one in OPPONENTS.items())
    against = f"none, or any of these ({choices}); {default}"
    add("--against", metavar="NAMES", type=_opponents, default="random,corner,coach", help=against)
    add("--seed", default="1", help=f"any text; another seed deals other games; {default}")
    add("--size", type=int, choices=SIZES, default=Rules().size, help=default)
    add("--spawn", choices=[rule.value for rule in Spawn], default=Rules().spawn, help=default)
    limit = f"stop each game there; default: {_LARGE_BOARD_MOVES} from 5x5 up, else never"
    add("--max-moves", metavar="N", type=positive, help=limit)
    jobs = "games at a time; default: one for each core"
    add("--jobs", metavar="N", type=positive, default=core_count(), help=jobs)
    add("--save", metavar="FOLDER", type=Path, help="write a record file for each game there")
    add("--json", action="store_true", help="print JSON instead of a table")
