"""Every Python name that a release documented or exported. Add to these; never take one away."""

import subprocess
import sys
from pkgutil import resolve_name

import pytest

RELEASED = {
    "game": "Board Direction Game IllegalMove Malformed NewTile Position Record Rules Slide Spawn "
    "Step",
    "game:Board": "from_rows slide options new_tiles rows cells size top_tile directions stuck",
    "game:Direction": "LEFT RIGHT UP DOWN",
    "game:Game": "new replay move board score moves won over rules record",
    "game:NewTile": "board chance cell value",
    "game:Position": "move",
    "game:Record": "to_json from_json",
    "game:Slide": "board gained",
    "game:Step": "direction slides merges gained spawn",
    "game.cli": "main",
    "game.coach": "Advice advise",
    "game.coach:Advice": "direction values",
    "game.engine.errors": "Cause IllegalMove Malformed Unreadable",
    "game.engine.written_board": "Unreadable read_board",
    "game.gym:Twenty48Env": "action_masks record render reset step",
    "game.web": "Settings create_app",
}


@pytest.mark.parametrize("owner", RELEASED)
def test_released_names_are_still_there(owner):
    found = resolve_name(owner)
    names = RELEASED[owner].split()
    assert [name for name in names if not hasattr(found, name)] == []
    assert set(names) <= set(getattr(found, "__all__", names))


def test_released_program_reads_boards_with_the_standard_library_alone(pytestconfig):
    program = """
from game.engine.errors import Malformed, Unreadable
from game.engine.written_board import read_board

print(read_board("2 . . / . 4 . / . . 8").top_tile)
try:
    read_board("2 . . / . 5 . / . . 8")
except Unreadable as error:
    print(isinstance(error, Malformed), error.cause, error.row, error.cell)
"""
    command = [sys.executable, "-S", "-c", program]  # -S hides every installed package
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    assert printed.splitlines() == ["8", "True bad_cell 2 5"]
