# mypy: disable-error-code="import-not-found"
"""Train a policy with sb3-contrib, and compare it with random play: python examples/learning.py"""

from statistics import mean, stdev

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

ENV, STEPS, GAMES = "game.gym:Twenty48-v1", 300_000, 500

envs = make_vec_env(ENV, n_envs=8, seed=1, env_kwargs={"one_hot": True})
model = MaskablePPO("MlpPolicy", VecNormalize(envs, norm_obs=False), seed=1).learn(STEPS)

env = gymnasium.make(ENV, one_hot=True)
env.action_space.seed(1)
for player in ("trained", "random"):
    scores = []
    for seed in range(1000, 1000 + GAMES):
        observation, info = env.reset(seed=seed)
        while (mask := info["action_mask"]).any():
            if player == "trained":
                action, _ = model.predict(observation, action_masks=mask, deterministic=True)
            else:
                action = env.action_space.sample(mask)
            observation, *_, info = env.step(action)
        scores.append(info["score"])
    print(f"{player}: {mean(scores):,.0f} ± {1.96 * stdev(scores) / GAMES**0.5:,.0f}")
