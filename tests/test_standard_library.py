import subprocess
import sys


def test_boards_are_read_with_the_standard_library_alone(pytestconfig):
    program = """
from game import Malformed
from game.reading.board import read_board
from game.reading.errors import Unreadable

print(read_board("2 . . / . 4 . / . . 8").top_tile)
try:
    read_board("2 . . / . 5 . / . . 8")
except Unreadable as error:
    print(isinstance(error, Malformed), error.cause, error.row, error.cell)
"""
    command = [sys.executable, "-S", "-c", program]  # -S hides every installed package
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    assert printed.splitlines() == ["8", "True bad_cell 2 5"]
