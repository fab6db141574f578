"""The worker's side: starting the child when it is needed, and waiting for its answers."""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from subprocess import PIPE, Popen
from typing import ParamSpec, TypeVar, cast

from game.slow.messages import Message, Sender, received

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Interrupted(Exception):
    """The child ended during a job. The next job starts another."""


class _Child:
    """A process that runs until this one ends, and the jobs that it has yet to answer."""

    def __init__(self) -> None:
        # multiprocessing would import the main module again, and with it make another application.
        command = [sys.executable, "-P", "-m", "game.slow.child"]
        settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=settings)
        assert self._process.stdin
        self.sender = Sender(self._process.stdin)
        self.waiting: dict[int, Future[Message]] = {}
        threading.Thread(target=self._hand_out_answers, daemon=True).start()

    def _hand_out_answers(self) -> None:
        global _child
        assert self._process.stdout
        with self._process.stdout as pipe:
            for message in received(pipe):
                self.waiting.pop(message.job).set_result(message)
        with _lock:
            _child = None
        self.sender.close()
        status = self._process.wait()
        for answer in self.waiting.values():
            answer.set_exception(Interrupted(f"the slow-work process ended with status {status}"))


class _Spent(threading.local):
    seconds = 0.0


_child: _Child | None = None
#: Keeps a job from being left with a child that has ended.
_lock = threading.Lock()
_numbers = count()
_spent = _Spent()


def run(
    job: Callable[Arguments, Result], *arguments: Arguments.args, **options: Arguments.kwargs
) -> Result:
    """Call a function in the child, and wait for what it returns or raises."""
    global _child
    call = pickle.dumps((job, arguments, options))
    awaited: Future[Message] = Future()
    with _lock:
        child = _child = _child or _Child()
        number = next(_numbers)
        child.waiting[number] = awaited
    child.sender.send(Message(number, call))
    answer = awaited.result()
    _spent.seconds += answer.seconds
    result, error = pickle.loads(answer.content)
    if error:
        raise error
    return cast(Result, result)


def processor_seconds() -> float:
    """The processor time of this thread so far, with that of the jobs which it has run."""
    return time.thread_time() + _spent.seconds
