import subprocess
import sys

import pytest

from game import Board
from game.coach import model
from game.coach.features import TUPLES
from game.coach.model import PUPIL_FILES, SHIPPED, BadModel, Model
from tests.grids import grid


def test_shipped_network_is_small_and_of_the_trainers_shape():
    assert SHIPPED.stat().st_size <= 5_000_000
    assert model.shipped().tuples == [list(cells) for cells in TUPLES]


def test_pupils_networks_add_at_most_3_mb_of_files_and_15_mb_of_memory():
    assert sum(file.stat().st_size for file in PUPIL_FILES) <= 3_000_000
    assert sum(len(one.weights) * one.weights.itemsize for one in model.pupils()) <= 10_000_000


def test_serving_loads_no_numpy_and_no_network_until_asked():
    script = """
import sys, game.cli
from game import Game
from game.coach import model, teaching
assert not model._load_once.cache_info().currsize
assert teaching.suggest(Game.new().board, "even").strongest.by_network
assert not {"numpy", "numba"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_value_is_the_same_in_every_symmetry():
    rows = grid("512 64 8 2 / 16 32 4 / 2 4")
    values = set()
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        values |= {model.shipped().evaluate(Board.from_rows(r).powers) for r in (rows, rows[::-1])}
    assert len(values) == 1 and values.pop() > 10_000


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1], "checksum"),
        (lambda data: data.replace(b'"unit": ', b'"unit": 1', 1), "checksum"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2', 1), "format 2"),
        (lambda data: b"\x80\x04 a pickle", "cannot load"),
        (lambda data: b"[]\n", "cannot load"),
    ],
)
def test_damaged_file_is_refused(tmp_path, spoil, cause):
    (tmp_path / "network").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(BadModel, match=cause):
        Model.load(tmp_path / "network")
