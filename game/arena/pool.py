"""Playing games in several processes at once.

The workers are new interpreters, not those of `multiprocessing`, for three reasons: they start the
same way on every system, their hash seed can be fixed, and one that dies can be told from the rest.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from game.arena.errors import ArenaError
from game.arena.playing import Played, Task

_START_WORKER = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from game.arena.worker import main; main(int(sys.argv[1]))"
)
_POLL_SECONDS = 0.2
#: How long a worker with no more to do gets to close the bot's files and run its exit handlers.
_EXIT_SECONDS = 2

_Answers = SimpleQueue[tuple["_Worker", Played | Exception]]


def play_all(tasks: Sequence[Task], jobs: int, on_progress: Callable[[int], None]) -> list[Played]:
    """The games, in the order of their tasks. The first failure stops all of them."""
    answers: _Answers = SimpleQueue()
    waiting = iter(enumerate(tasks))
    workers: list[_Worker] = []
    playing: dict[_Worker, int] = {}
    played: dict[int, Played] = {}

    def give_next_task(worker: _Worker) -> None:
        if following := next(waiting, None):
            playing[worker], task = following
            worker.send(task)
        else:
            worker.dismiss()

    try:
        for _ in range(min(jobs, len(tasks))):
            workers.append(_Worker(answers))
            give_next_task(workers[-1])
        while playing:
            with suppress(Empty):
                worker, answer = answers.get(timeout=_POLL_SECONDS)
                if isinstance(answer, Exception):
                    raise answer
                played[playing.pop(worker)] = answer
                give_next_task(worker)
            for worker, index in playing.items():
                worker.check_alive(tasks[index])
            on_progress(len(played))
        deadline = time.monotonic() + _EXIT_SECONDS
        for worker in workers:
            worker.wait_for_exit(deadline)
    finally:
        for worker in workers:
            worker.kill()
    return [played[index] for index in range(len(tasks))]


class _Worker:
    def __init__(self, answers: _Answers) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-c", _START_WORKER, str(os.getpid()), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Otherwise a set of directions would be in another order in each process.
                env=os.environ | {"PYTHONHASHSEED": "0"},
                # In a group of its own, it can be killed together with what the bot has started.
                start_new_session=True,
            )
        except OSError as error:
            raise ArenaError(f"cannot start a process: {error.strerror}; lower --jobs") from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        threading.Thread(target=self._pass_answers_to, args=[answers], daemon=True).start()

    def _pass_answers_to(self, answers: _Answers) -> None:
        with self._output, suppress(EOFError, pickle.UnpicklingError):
            while True:
                answers.put((self, pickle.load(self._output)))

    def send(self, task: Task) -> None:
        with suppress(OSError):  # it has died, which `check_alive` reports
            pickle.dump(task, self._input)
            self._input.flush()

    def check_alive(self, task: Task) -> None:
        if (status := self._process.poll()) is not None:
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            player = task.bot.path.name if task.bot else task.name
            raise ArenaError(f"the process playing {player} ended in game {task.number}: {cause}")

    def dismiss(self) -> None:
        """The end of its input tells a worker to exit."""
        with suppress(OSError):
            self._input.close()

    def wait_for_exit(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(deadline - time.monotonic())

    def kill(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.dismiss()
