"""Steps a second: our Gymnasium environment against gymnasium-2048's, in interleaved rounds.

Each is made by `gymnasium.make`, with its default wrappers, on 4x4 under the classic rule. Each is
given the same random actions, of which some move nothing, and is reset when a game ends. Theirs
observes one-hot, so ours is measured that way too. Only ours works out an action mask.
"""

import random
import time
from statistics import median
from typing import Any

import gymnasium

ROUNDS = 40
STEPS = 5000


def steps_a_second(env: gymnasium.Env[Any, Any], actions: list[int]) -> float:
    began = time.process_time()
    for action in actions:
        _, _, terminated, _, _ = env.step(action)
        if terminated:
            env.reset()
    return len(actions) / (time.process_time() - began)


def main() -> None:
    envs = {
        "gymnasium-2048": gymnasium.make("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0"),
        "twenty48, one-hot": gymnasium.make("game.gym:Twenty48-v1", spawn="classic", one_hot=True),
        "twenty48": gymnasium.make("game.gym:Twenty48-v1", spawn="classic"),
    }
    rates: dict[str, list[float]] = {name: [] for name in envs}
    for env in envs.values():
        env.reset(seed=1)
    for number in range(ROUNDS):
        actions = random.Random(number).choices(range(4), k=STEPS)
        for name, env in envs.items():
            rates[name].append(steps_a_second(env, actions))
    for name, own in rates.items():
        ratio = median(a / b for a, b in zip(own, rates["gymnasium-2048"], strict=True))
        print(f"{name}: {median(own):,.0f} steps/s, median ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
