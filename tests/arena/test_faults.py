"""A bot that goes wrong is reported in terms of its own file."""

import inspect
import re
from pathlib import Path

import pytest

from game import Board, Game, Rules
from game.arena.bot_file import BotFile
from game.reading.board import read_board

#: Each has the cause to be reported, and a bot in which "# here" marks the line.
WHILE_PLAYING = {
    "ZeroDivisionError: division by zero": "def choose(board):\n  x = 1 / 0 # here\n  return x",
    "direction must be left": "def choose(board):\n  pass\n  board.slide('north') # here",
    "it called sys.exit(0)": "import sys\ndef choose(board):\n  sys.exit(0) # here",
    "RecursionError": "def choose(board):\n  return choose(board) # here",
    "takes 0 positional arguments": "\ndef choose(): # here\n  return 'left'",
    "returned [3], which is not a Direction": (
        "def choose(board):\n  if board.top_tile > 8:\n    return [3] # here\n"
        "  return board.directions[0]"
    ),
    "returned None": "import functools\n@functools.cache\ndef choose(board):\n  x = 1 # here",
    "chose left, which moves nothing; possible: ": (
        "def left():\n  return 'left'\ndef choose(board):\n  if board:\n    return left() # here\n"
        "  return None"
    ),
}
WHILE_LOADING = {
    "SyntaxError: expected ':'": "\ndef choose(board) # here\n  pass",
    "No module named 'not_installed'": "import os\nimport not_installed # here",
    "it called sys.exit()": "import sys\nsys.exit() # here",
}


def places(message):
    found = re.findall(r'File "(.*)", line (\d+)', message)
    return [(Path(file).name, int(line)) for file, line in found]


@pytest.mark.parametrize(("cause", "source"), (WHILE_PLAYING | WHILE_LOADING).items())
def test_fault_is_reported_with_the_bots_own_line(write, failure, cause, source):
    message = failure(write(source.encode()))
    number, line = next(one for one in enumerate(source.splitlines(), 1) if "# here" in one[1])
    assert cause in message and line.strip() in message
    assert places(message) == [("bot.py", number)]
    assert ("on this board:" in message) == (cause in WHILE_PLAYING)


def test_board_shown_is_the_one_that_the_bot_failed_on(write, failure):
    message = failure(write("def choose(board): return 'left'"))
    game = Game.new(seed="arena 1 1")
    while game.board.slide("left"):
        game, _ = game.move("left")
    *_, grid, code = re.split(r"on this board:\n|\nTo try it again: ", message)
    assert f"move {game.moves + 1} of game 1" in message
    assert read_board(grid) == eval(code, {"Board": Board, "choose": lambda b: b}) == game.board


def test_fault_in_a_file_beside_the_bot_shows_both_lines(write, failure):
    write("def think():\n    raise KeyError('idea')", "brain.py")
    message = failure(write("import brain\n\ndef choose(board):\n    brain.think()"))
    assert places(message) == [("bot.py", 4), ("brain.py", 2)]


def test_libraries_below_the_bots_folder_are_not_its_own():
    bot = BotFile(Path("/bot.py"), b"")
    assert bot.owns("/brain/search.py")
    library_files = [re.__file__, pytest.__file__, inspect.getfile(Rules)]
    assert not any(map(bot.owns, library_files))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"def chose(board): pass", "bot.py must define a function choose(board)"),
        ("choose = 1".encode("utf-16"), "bot.py could not be loaded"),
        (b"import os\ndef choose(board): os._exit(0)", "bot.py ended in game 1: exit status 0"),
        (b"import os\nos.kill(os.getpid(), 9)", "bot.py ended in game 1: Killed"),
        # The child keeps the worker's pipes open.
        (b"import os, time\nos._exit(3) if os.fork() else time.sleep(99)", "exit status 3"),
    ],
)
def test_fault_without_a_line_is_reported(write, failure, source, cause):
    assert cause in failure(write(source))


@pytest.mark.parametrize("path", ["missing.py", "."])
def test_unreadable_bot_is_reported(failure, path):
    assert f"cannot read the bot {path}" in failure(path)
