"""Steps a second on 4x4 under the classic rule, against others, in interleaved rounds on one core.

With no argument: one board, against gymnasium-2048. Each is made by `gymnasium.make`, with its
default wrappers, is given the same random actions, of which some move nothing, and is reset when a
game ends. Only ours works out an action mask.

With `vector`: 1,024 boards, against pgx, jitted and vmapped. It needs `pip install pgx`. Each side
picks random actions by its mask, slides, deals, resets finished games, and gives rewards, masks and
observations. Ours also gives the four afterstates, and the step that it spends on a reset is not
counted. pgx runs both a step for each call, as ours does, and a whole round in one `lax.scan`.

Both rivals observe one-hot (pgx with 31 planes to our 18), so ours is measured that way too.
"""

import argparse
import os
import random
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import gymnasium
import numpy as np

OURS = "game.gym:Twenty48-v1"
ROUNDS = 40
SINGLE_STEPS = 5000
BOARDS, VECTOR_STEPS = 1024, 100

#: Plays the round of a given number, and says how many steps that made.
Player = Callable[[int], int]


def single(name: str, **options: Any) -> Player:
    env = gymnasium.make(name, **options)
    env.reset(seed=1)
    rounds = [random.Random(n).choices(range(4), k=SINGLE_STEPS) for n in range(ROUNDS)]

    def play(number: int) -> int:
        for action in rounds[number]:
            _, _, terminated, _, _ = env.step(action)
            if terminated:
                env.reset()
        return SINGLE_STEPS

    return play


def preferences() -> Any:
    """For each step, board and action. Of the actions that move, the most preferred is taken."""
    return 1 + np.random.default_rng(1).random((VECTOR_STEPS, BOARDS, 4), np.float32)


def our_vector(one_hot: bool) -> Player:
    envs = gymnasium.make_vec(OURS, BOARDS, spawn="classic", one_hot=one_hot)
    _, info = envs.reset(seed=1)
    steps = preferences()

    def play(_number: int) -> int:
        nonlocal info
        moves = 0
        for preference in steps:
            *_, info = envs.step((preference * info["action_mask"]).argmax(axis=1))
            moves += int(np.count_nonzero(info["moved"]))
        return moves

    return play


def pgx_vector(scanned: bool) -> Player:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("2048")
    step_all = jax.vmap(auto_reset(env.step, env.init))

    def step(carried: Any, preference: Any) -> Any:
        state, key = carried
        keys = jax.random.split(key, BOARDS + 1)
        actions = (preference * state.legal_action_mask).argmax(axis=1)
        return (step_all(state, actions, keys[1:]), keys[0]), None

    keys = jax.random.split(jax.random.key(1), BOARDS + 1)
    carried = jax.jit(jax.vmap(env.init))(keys[1:]), keys[0]
    steps = jax.numpy.asarray(preferences())
    calls = [steps] if scanned else list(steps)
    call = jax.jit((lambda *given: jax.lax.scan(step, *given)) if scanned else step)

    def play(_number: int) -> int:
        nonlocal carried
        for given in calls:
            carried, _ = call(carried, given)
        jax.block_until_ready(carried)
        return BOARDS * VECTOR_STEPS

    return play


def compare(theirs: dict[str, Player], ours: dict[str, Player]) -> None:
    """Each ratio is to the quickest of `theirs` in the same round."""
    players = theirs | ours
    rates: dict[str, list[float]] = {name: [] for name in players}
    for play in players.values():
        play(0)  # compiles, and fills caches
    for number in range(ROUNDS):
        for name, play in players.items():
            began = time.process_time()
            rates[name].append(play(number) / (time.process_time() - began))
    to_beat = [max(rates[name][number] for name in theirs) for number in range(ROUNDS)]
    for name, own in rates.items():
        ratio = median(a / b for a, b in zip(own, to_beat, strict=True))
        print(f"{name}: {median(own):,.0f} steps/s, median ratio {ratio:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=["single", "vector"], default="single")
    kind = parser.parse_args().kind
    if sys.platform == "linux":  # before JAX starts its threads, which inherit this
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if kind == "vector":
        compare(
            {"pgx": pgx_vector(scanned=False), "pgx, scanned": pgx_vector(scanned=True)},
            {"twenty48, one-hot": our_vector(one_hot=True), "twenty48": our_vector(one_hot=False)},
        )
    else:
        compare(
            {"gymnasium-2048": single("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0")},
            {
                "twenty48, one-hot": single(OURS, spawn="classic", one_hot=True),
                "twenty48": single(OURS, spawn="classic"),
            },
        )


if __name__ == "__main__":
    main()
