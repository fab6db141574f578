"""The bots in examples/."""

import runpy
import shutil

import numpy as np

from harness.server import ROOT


def test_expectimax_beats_the_corner_by_far(arena):
    options = ["--games", "2", "--jobs", "2", "--against", "corner", "--max-moves", "400"]
    example, corner = arena(ROOT / "examples/expectimax.py", *options)["players"]
    assert example["stopped"] == 2 and example["mean_score"] > 2 * corner["mean_score"]


def test_learner_plays_far_better_after_a_short_training(arena, tmp_path):
    bot = shutil.copy(ROOT / "examples/learning.py", tmp_path)
    learner = runpy.run_path(bot)

    def score_after(steps):
        np.save(learner["FILE"], learner["train"](steps))
        return arena(bot, "--games", "6")["players"][0]["mean_score"]

    assert score_after(1500) > 2 * score_after(0)


def test_learner_says_when_it_has_not_been_trained(failure, tmp_path):
    assert "train first" in failure(shutil.copy(ROOT / "examples/learning.py", tmp_path))
