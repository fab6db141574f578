import numpy as np
import pytest

from game import Board
from game.cli import main
from game.coach import compiled, self_play, training
from game.coach.features import TUPLES, weight_count
from game.coach.model import PUPIL_FILES, Model
from harness import compiled_search
from tests.grids import grid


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
