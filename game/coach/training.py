"""`twenty48 train`: learning the network from a seed, in rounds, with checkpoints.

It runs on one thread, because threads that share weights would give a different result each time.
"""

import os
import time
from array import array
from pathlib import Path

import numpy as np
from tqdm import tqdm

from game.coach import compiled, pupils, self_play
from game.coach.compiled import Array
from game.coach.features import PUPIL_LEVELS, PUPIL_TUPLES, TUPLES, weight_count
from game.coach.model import PUPIL_FILES, BadModel, Model

ROUND = 1_000_000  #: moves
#: To fit the file in 5 MB, weights are stored in steps of this many points, and only the
#: ones that training worked on most. The rest become 0.
UNIT = 32
KEPT = 4_000_000
# Left alone, self-play settles for the top tile on an edge, and loses more games early.
_PULL = 4.0
_PULLED_ROUNDS = 60
_CHECKPOINT_SECONDS = 120
#: For each pupil, the steps in which its weights are stored.
_PUPIL_UNITS = (2, 4, 12)


def train(target: Path, seed: int, rounds: int) -> None:
    """Write the network to `target`. An interrupted run carries on from its checkpoint."""
    checkpoint = target.with_name(f"{target.name}.checkpoint.npz")
    done, weights, errors = _resume(checkpoint, seed, rounds)
    _save(checkpoint, seed, done, weights, errors)  # a bad path should fail now, not in an hour
    tables = compiled.make_tables(TUPLES)
    saved = time.monotonic()
    progress = tqdm(range(done, rounds), initial=done, total=rounds, unit="M moves")
    for number in progress:
        round_seed = _round_seed(seed, number)
        pull = _PULL * max(0, 1 - number / _PULLED_ROUNDS)
        score = self_play.learn(tables, weights, errors, round_seed, ROUND, pull)
        progress.set_postfix_str(f"mean score at 1 ply {score:,.0f}", refresh=False)
        if time.monotonic() > saved + _CHECKPOINT_SECONDS:
            _save(checkpoint, seed, number + 1, weights, errors)
            saved = time.monotonic()
    _trimmed(weights, errors).save(target, seed=seed, rounds=rounds)
    checkpoint.unlink()


def train_pupils(folder: Path, seed: int, rounds: int) -> None:
    """Write the pupils' networks into a folder, after so many rounds each."""
    if not os.access(folder, os.W_OK) or not folder.is_dir():
        raise BadModel(f"cannot write into the folder {folder}")
    tables, lines = compiled.make_tables(PUPIL_TUPLES, PUPIL_LEVELS), pupils.line_values()
    count = weight_count(PUPIL_TUPLES, PUPIL_LEVELS)
    for file, styles, unit in zip(PUPIL_FILES, pupils.STYLES, _PUPIL_UNITS, strict=True):
        weights, errors = np.zeros(count, np.float32), np.zeros((count, 2), np.float32)
        progress = tqdm(range(rounds), desc=file.name, unit="M moves")
        for number in progress:
            round_seed = _round_seed(seed, number)
            score = pupils.learn(tables, lines, styles, weights, errors, round_seed, ROUND)
            progress.set_postfix_str(f"mean score {score:,.0f}", refresh=False)
        network = Model(PUPIL_TUPLES, unit, _in_steps(weights, unit), PUPIL_LEVELS)
        network.save(folder / file.name, seed=seed, rounds=rounds)


def _round_seed(seed: int, number: int) -> int:
    """Even seeds train; odd ones are left for measuring."""
    return int(np.random.SeedSequence([seed, number]).generate_state(1)[0]) & ~1


def _in_steps(weights: Array, unit: int) -> "array[int]":
    return array("h", np.clip(np.round(weights / unit), -32768, 32767).astype(np.int16).tobytes())


def _trimmed(weights: Array, errors: Array) -> Model:
    worked = errors[:, 1]
    kept = np.where(worked >= np.partition(worked, -KEPT)[-KEPT], weights, 0)
    return Model(TUPLES, UNIT, _in_steps(kept, UNIT))


def _resume(checkpoint: Path, seed: int, rounds: int) -> tuple[int, Array, Array]:
    count = weight_count(TUPLES)
    if not checkpoint.exists():
        return 0, np.zeros(count, np.float32), np.zeros((count, 2), np.float32)
    try:
        with checkpoint.open("rb") as file, np.load(file) as kept:
            done, weights, errors = int(kept["done"]), kept["weights"], kept["errors"]
            if int(kept["seed"]) != seed or done > rounds or len(weights) != count:
                raise ValueError("it is from a run with other settings")
    except Exception as error:  # NumPy raises many kinds for a damaged file
        raise BadModel(f"cannot carry on from {checkpoint}; remove it: {error}") from None
    return done, weights, errors


def _save(checkpoint: Path, seed: int, done: int, weights: Array, errors: Array) -> None:
    partial = checkpoint.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            np.savez(file, seed=seed, done=done, weights=weights, errors=errors)
        partial.replace(checkpoint)
    except OSError as error:
        raise BadModel(f"cannot write {checkpoint}: {error.strerror}") from None
