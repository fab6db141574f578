"""`twenty48 train`."""

import argparse
from pathlib import Path

from game.cli.arguments import Commands, positive
from game.coach.model import SHIPPED
from game.web.settings import BadSetting

#: Millions of moves that the shipped networks were trained for.
_MAIN_MOVES, _PUPIL_MOVES = 800, 40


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


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("train", help="train the coach's network by self-play")
    command.add_argument("--out", type=Path, default=Path(SHIPPED.name), help="file to write")
    command.add_argument("--seed", type=positive, default=2048, help="default: %(default)s")
    moves = f"millions; default: {_MAIN_MOVES}, or {_PUPIL_MOVES} for each pupil"
    command.add_argument("--moves", type=positive, help=moves)
    pupils = "train the three small networks that advise people instead, into this folder"
    command.add_argument("--pupils", type=Path, metavar="FOLDER", help=pupils)
    command.set_defaults(run=_train)
