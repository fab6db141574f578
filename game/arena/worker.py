"""A process that plays games for the pool: pickled tasks come in, and pickled answers go out."""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress

from game.arena.errors import ArenaError
from game.arena.playing import Played, play
from game.coach.model import BadModel

_PARENT_CHECK_SECONDS = 0.5


def main(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the pool hears Ctrl-C, and stops its workers
    if sys.platform != "win32":
        threading.Thread(target=_die_with, args=[parent], daemon=True).start()
    # The pipes move out of the bot's way: it reads an empty input, and prints to stderr.
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError), tasks, answers:
        while True:
            task = pickle.load(tasks)
            answer: Played | ArenaError | BadModel
            try:
                answer = play(task)
            except (ArenaError, BadModel) as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


def _die_with(parent: int) -> None:
    """A parent that is killed outright cannot stop a bot that loops for ever."""
    while os.getppid() == parent:
        time.sleep(_PARENT_CHECK_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)
