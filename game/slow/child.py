"""The process that does slow work. Each job has a thread, so a long one holds up no short one."""

import logging
import os
import pickle
import signal
import sys
import threading
import time
import traceback

from game.slow.messages import Message, Sender, received

#: Where moves could fill a core, this leaves slow work a tenth of it. The lowest priority, 19,
#: would leave a seventieth, and hints would time out.
NICENESS = 10
#: A hint waits for this long each time that a review has the interpreter. The default is 5 ms.
_SWITCH_SECONDS = 0.001

#: Unpickling imports modules, and threads that import one package from two ends can deadlock.
_unpickling = threading.Lock()


def _do(call: bytes) -> bytes:
    try:
        with _unpickling:
            job, arguments, options = pickle.loads(call)
        return pickle.dumps((job(*arguments, **options), None))
    except Exception as error:
        error.add_note(f"In the slow-work process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _answer(message: Message, sender: Sender) -> None:
    outcome = _do(message.content)
    sender.send(Message(message.job, outcome, time.thread_time()))


def _crash(failure: threading.ExceptHookArgs) -> None:
    """A job that cannot be answered must not be waited for."""
    traceback.print_exception(failure.exc_value)
    os._exit(1)


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # after Ctrl-C, the worker finishes its requests
    sys.setswitchinterval(_SWITCH_SECONDS)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    threading.excepthook = _crash
    sender = Sender(sys.stdout.buffer)
    sys.stdout = sys.stderr  # a stray print must not get into the pipe
    for message in received(sys.stdin.buffer):
        threading.Thread(target=_answer, args=(message, sender), daemon=True).start()
    os._exit(0)  # the worker has ended, so nobody waits for the jobs that are left


if __name__ == "__main__":
    main()
