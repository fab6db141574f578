"""The Gymnasium environment."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game import Game, Malformed
from game.gym import ACTIONS, ENV_ID


def episode(env, seed):
    """Random actions, dead ones too. Gives the observation and the info after each."""
    observation, info = env.reset(seed=seed)
    env.action_space.seed(0)
    seen, over = [(observation, info)], False
    while not over:
        observation, _, over, _, info = env.step(env.action_space.sample())
        seen.append((observation, info))
    return seen


@pytest.mark.parametrize(
    "options", [{}, {"one_hot": True}, {"size": 3, "spawn": "classic"}, {"size": 8}], ids=str
)
def test_gymnasiums_own_checker_has_no_complaint(options):
    env = gymnasium.make(ENV_ID, render_mode="ansi", **options)
    check_env(env.unwrapped)  # the suite turns its warnings into errors
    assert env.reset()[0] in env.observation_space


def test_episode_is_a_game_of_the_engine():
    env = gymnasium.make(ENV_ID, spawn="classic")
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    game, over = Game.replay(env.unwrapped.record), False
    assert game.rules.spawn == "classic"
    while not over:
        mask = [game.board.slide(direction) is not None for direction in ACTIONS]
        assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == mask
        action = env.action_space.sample(info["action_mask"])
        observation, reward, over, truncated, info = env.step(action)
        game, step = game.move(ACTIONS[action])
        assert np.where(observation, 2 ** observation.astype(int), 0).tolist() == game.board.rows
        assert (reward, over, truncated) == (step.gained, game.over, False)
        assert (info["score"], info["moved"]) == (game.score, True)
    assert not info["action_mask"].any()
    assert Game.replay(env.unwrapped.record) == game


def test_dead_move_changes_nothing_and_earns_nothing():
    env = gymnasium.make(ENV_ID)
    before, info = env.reset(seed=1)
    while info["action_mask"][0]:
        before, *_, info = env.step(0)
    record = env.unwrapped.record
    after, *outcome, info = env.step(0)
    assert (after == before).all() and env.unwrapped.record == record
    assert (outcome, info["moved"]) == ([0, False, False], False)


def test_seed_decides_this_episode_and_the_following_ones():
    def records(seed):
        env = gymnasium.make(ENV_ID)
        return [episode(env, one) and env.unwrapped.record for one in (seed, None)]

    assert records(1) == records(1)
    assert len({*records(1), *records(2)}) == 4


def test_one_hot_observation_says_the_same():
    plain, one_hot = (episode(gymnasium.make(ENV_ID, one_hot=flag), 1) for flag in (False, True))
    for (powers, _), (planes, _) in zip(plain, one_hot, strict=True):
        assert (planes.argmax(axis=2) == powers).all() and (planes.sum(axis=2) == 1).all()


def test_writing_into_what_was_returned_harms_nothing():
    env = gymnasium.make(ENV_ID)
    observation, info = env.reset(seed=1)
    observation[:] = info["action_mask"][:] = 0
    observation, info = env.reset(seed=1)
    assert observation.any() and info["action_mask"].any()


def test_vector_of_environments_has_a_mask_for_each():
    envs = gymnasium.make_vec(ENV_ID, 3)
    envs.reset(seed=1)
    observations, *_, infos = envs.step(np.array([0, 1, 2]))
    assert (observations.shape, infos["action_mask"].shape) == ((3, 4, 4), (3, 4))


def test_text_is_returned_or_printed(capsys):
    returning, printing = (gymnasium.make(ENV_ID, render_mode=mode) for mode in ("ansi", "human"))
    returning.reset(seed=1)
    printing.reset(seed=1)
    text = f"Score: 0\n{returning.unwrapped.board}\n"
    assert (returning.render(), capsys.readouterr().out) == (text, text + "\n")


@pytest.mark.parametrize("action", [-1, 4, 1.0, "left", None, np.array([1, 2])], ids=repr)
def test_unknown_action_is_malformed(action):
    env = gymnasium.make(ENV_ID).unwrapped
    env.reset()
    with pytest.raises(Malformed, match="0, 1, 2 or 3"):
        env.step(action)


def test_without_gymnasium_the_error_names_the_extra():
    script = "import sys; sys.modules['gymnasium'] = None; import game.gym"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "install twenty48[gym]" in ended.stderr.splitlines()[-1]
