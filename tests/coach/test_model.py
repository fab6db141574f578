import subprocess
import sys

import numpy as np
import pytest

from game import Board
from game.cli import main
from game.coach import compiled, model, self_play, training
from game.coach.features import TUPLES, weight_count
from game.coach.model import PUPIL_FILES, SHIPPED, BadModel, Model
from harness import compiled_search
from tests.grids import grid


def test_shipped_network_is_small_and_of_the_trainers_shape():
    assert SHIPPED.stat().st_size <= 5_000_000
    assert model.shipped().tuples == [list(cells) for cells in TUPLES]


def test_pupils_networks_add_at_most_3_mb_of_files_and_15_mb_of_memory():
    assert sum(file.stat().st_size for file in PUPIL_FILES) <= 3_000_000
    assert sum(len(one.weights) * one.weights.itemsize for one in model.pupils()) <= 10_000_000


def test_training_the_pupils_is_repeatable_and_ranks_them(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 150_000)
    monkeypatch.setattr(training, "PUPIL_TUPLES", ((0, 1, 2, 3), (4, 5, 6, 7)))
    for name in "ab":
        (tmp_path / name).mkdir()
        main(["train", "--pupils", str(tmp_path / name), "--moves", "1"])
    files = [[tmp_path / name / file.name for file in PUPIL_FILES] for name in "ab"]
    assert [file.read_bytes() for file in files[0]] == [file.read_bytes() for file in files[1]]
    opening = Board.from_rows(grid("4 2")).powers
    weak, middling, strong = (Model.load(file).evaluate(opening) for file in files[0])
    assert 1000 < weak < middling < strong
    with pytest.raises(SystemExit, match="cannot write"):
        main(["train", "--pupils", str(tmp_path / "missing")])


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


def test_few_seconds_of_training_improve_play_and_survive_an_interruption(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 400_000)
    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    main(["train", "--out", str(whole), "--moves", "3"])

    learn, calls = self_play.learn, []

    def interrupted_once(*arguments):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return learn(*arguments)

    monkeypatch.setattr(self_play, "learn", interrupted_once)
    with pytest.raises(SystemExit, match="130"):
        main(["train", "--out", str(broken), "--moves", "3"])
    with pytest.raises(SystemExit, match="other settings"):
        main(["train", "--out", str(broken), "--moves", "3", "--seed", "1"])
    main(["train", "--out", str(broken), "--moves", "3"])
    assert len(calls) == 4
    assert broken.read_bytes() == whole.read_bytes()

    tables = compiled.make_tables(TUPLES)
    untrained, trained = (
        np.mean([compiled_search.play(tables, weights, 2 * n + 1, 5, 2)[0] for n in range(30)])
        for weights in (
            np.zeros(weight_count(TUPLES), np.float32),
            compiled_search.in_points(Model.load(whole)),
        )
    )
    assert trained > 1.5 * untrained
