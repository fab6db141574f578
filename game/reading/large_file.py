"""Reading a large file of games in a process of its own.

Parsing megabytes is one long call, during which no other thread of the server could run. A child
process holds nobody up, gives way to the players, and returns all its memory when it ends.
"""

import os
import pickle
import sys
from subprocess import PIPE, CalledProcessError, Popen

from game.reading.errors import Unreadable
from game.reading.record_file import RecordFile, read_file

#: Up to this many bytes, parsing takes less than starting a process would.
SMALL = 64 * 1024
_NICENESS = 19


def read_politely(data: bytes) -> RecordFile:
    """As `read_file`."""
    if len(data) <= SMALL:
        return read_file(data)
    command = [sys.executable, "-P", "-m", __name__]
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with Popen(command, stdin=PIPE, stdout=PIPE, env=settings) as child:
        if sys.platform != "win32":  # from here, because starting up is most of the child's work
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
        output, _ = child.communicate(data)
    if child.returncode:
        raise CalledProcessError(child.returncode, command)
    outcome = pickle.loads(output)
    if isinstance(outcome, RecordFile):
        return outcome
    raise Unreadable(*outcome)


def _child() -> None:
    try:
        outcome: object = read_file(sys.stdin.buffer.read())
    except Unreadable as error:
        outcome = error.cause, str(error)
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _child()
