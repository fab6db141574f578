"""The Gymnasium environment."""

import subprocess
import sys
from copy import deepcopy
from zlib import crc32

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game import Board, Game, Malformed, Record
from game.drawing import draw_board
from game.gym import ACTIONS
from tests.grids import ABOUT_TO_LOSE, grid

ENV_ID = "Twenty48-v1"
LEFT, RIGHT, UP, DOWN = range(4)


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


def test_either_mask_serves_to_sample_an_action():
    env = gymnasium.make(ENV_ID)
    _, info = env.reset(seed=1, options={"board": ABOUT_TO_LOSE})
    env.action_space.seed(1)
    for mask in (info["action_mask"], env.unwrapped.action_masks()):
        assert {env.action_space.sample(mask) for _ in range(30)} == {LEFT, RIGHT}


def test_size_may_be_one_of_numpys_integers():
    env = gymnasium.make(ENV_ID, size=np.int64(5))
    assert env.reset()[0].shape == (5, 5)
    assert Record.from_json(env.unwrapped.record.to_json()).rules.size == 5
    assert gymnasium.make_vec(ENV_ID, np.int64(2), size=np.uint8(5)).reset()[0].shape == (2, 5, 5)


def test_text_is_returned_or_printed(capsys):
    returning, printing = (gymnasium.make(ENV_ID, render_mode=mode) for mode in ("ansi", "human"))
    returning.reset(seed=1)
    printing.reset(seed=1)
    text = f"Score: 0\n{returning.unwrapped.board}\n"
    assert (returning.render(), capsys.readouterr().out) == (text, text + "\n")


def test_frame_is_the_drawing_of_the_board():
    env = gymnasium.make(ENV_ID, render_mode="rgb_array")
    env.reset(seed=1)
    frame = env.render()
    assert (frame.shape, frame.dtype) == ((384, 384, 3), np.uint8)
    assert frame.tobytes() == draw_board(env.unwrapped.board, 384).tobytes()


def test_what_stable_baselines3_relies_on():
    """It asks for `rgb_array` unbidden, and MaskablePPO looks for masks through the wrappers."""
    env = gymnasium.make(f"game.gym:{ENV_ID}", render_mode="rgb_array")
    _, info = env.reset(seed=1)
    mask = env.get_wrapper_attr("action_masks")()
    assert (mask.dtype, mask.tolist()) == (bool, info["action_mask"].tolist())
    assert env.action_space == gymnasium.spaces.Discrete(4, start=0)
    # Its vectors step with NumPy's integers, and `predict` gives an array with no axes.
    for action in (np.int64(LEFT), np.array(RIGHT)):
        assert env.step(action)[0] in env.observation_space


def round_the_directions(env, observation):
    """The steps to the end, the score, and a checksum of every observation."""
    checksum, steps, over = crc32(observation), 0, False
    while not over:
        observation, _, over, _, info = env.step(steps % 4)
        checksum, steps = crc32(observation, checksum), steps + 1
    return steps, info["score"], checksum


#: Played by the release 2f1d1d5: from seed 1, on from there, and from a generator of seed 7.
RELEASED_EPISODES = [
    ({}, [(124, 1460, 298061171), (67, 580, 532328135), (77, 664, 1195631988)]),
    (
        {"size": 3, "spawn": "classic"},
        [(42, 236, 127232181), (30, 180, 1550358203), (23, 92, 618729471)],
    ),
    (
        {"size": 5, "one_hot": True},
        [(189, 2208, 3297041003), (315, 5324, 3597116835), (435, 7372, 2573081357)],
    ),
]


@pytest.mark.parametrize(("options", "released"), RELEASED_EPISODES)
def test_released_seeds_give_the_same_episodes(options, released):
    env = gymnasium.make(ENV_ID, **options)
    played = [round_the_directions(env, env.reset(seed=seed)[0]) for seed in (1, None)]
    env.np_random = np.random.default_rng(7)
    assert Game.replay(env.unwrapped.record).over
    played.append(round_the_directions(env, env.reset()[0]))
    assert played == released


def test_copy_has_the_same_future_until_it_is_given_another_generator():
    env = gymnasium.make(ENV_ID)
    env.reset(seed=1)
    observation, *_ = env.step(DOWN)

    def future(generator=None):
        copy = deepcopy(env)
        if generator:
            copy.np_random = generator
        assert copy.unwrapped.board == env.unwrapped.board
        return round_the_directions(copy, observation)

    shared = np.random.default_rng(0)
    redrawn = [future(np.random.default_rng(seed)) for seed in (2, 3, 4)]
    assert len({future(), future(shared), future(shared), *redrawn}) == 6
    assert future(np.random.default_rng(2)) == redrawn[0]
    assert future() == round_the_directions(env, observation)
    assert Game.replay(env.unwrapped.record).over


def test_redrawn_episode_has_no_record_but_the_next_one_has():
    env = gymnasium.make(ENV_ID).unwrapped
    observation, _ = env.reset(seed=1)
    env.np_random = np.random.default_rng(2)
    with pytest.raises(RuntimeError, match="np_random was replaced"):
        env.record.to_json()
    round_the_directions(env, observation)
    with pytest.raises(RuntimeError, match="np_random was replaced"):
        env.record.to_json()
    env.reset()
    assert Game.replay(env.record).board == env.board


@pytest.mark.parametrize("form", [list, np.array, Board.from_rows])
def test_episode_begins_on_a_given_board(form):
    env = gymnasium.make(ENV_ID)
    observation, info = env.reset(options={"board": form(ABOUT_TO_LOSE)})
    assert ((2 ** observation.astype(int)).tolist(), info["score"]) == (ABOUT_TO_LOSE, 0)
    assert env.step(LEFT)[1:3] == (16, True)
    assert Game.replay(Record.from_json(env.unwrapped.record.to_json())).over
    assert np.count_nonzero(env.reset()[0]) == 2


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (grid("2", size=3), "size is 4, but the board has 3 rows"),
        (grid("1 2 3"), "row 1 holds 1"),
        (np.array(grid("2 4"), np.uint8), "not an observation"),
        (grid("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"), "stuck"),
        (grid("131072 131072"), "less than 262144"),
        (2048, "list of 3 to 8 rows"),
    ],
)
def test_board_that_cannot_begin_an_episode_is_refused_with_the_cause(board, cause):
    with pytest.raises(Malformed, match=cause):
        gymnasium.make(ENV_ID).reset(options={"board": board})


def test_largest_tile_is_within_the_observation_space():
    env = gymnasium.make(ENV_ID, one_hot=True)
    env.reset(options={"board": grid("65536 65536")})
    observation, *_ = env.step(LEFT)
    assert observation in env.observation_space and observation[0, 0, -1] == 1


def test_unknown_option_is_warned_of():
    with pytest.warns(UserWarning, match=r"ignores \['bord'\]"):
        gymnasium.make(ENV_ID).reset(options={"bord": grid("2")})


def test_hundred_dead_moves_in_a_row_truncate():
    def truncations(env, actions):
        env.reset(seed=1, options={"board": grid("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 0 8 16 32")})
        return [number for number, action in enumerate(actions, 1) if env.step(action)[3]]

    env = gymnasium.make(ENV_ID)
    assert truncations(env, [UP] * 100) == truncations(env, [UP] * 100) == [100]
    assert truncations(env, [UP] * 99 + [LEFT] + [UP] * 100) == [200]
    assert truncations(gymnasium.make(ENV_ID, max_dead_moves=None), [UP] * 300) == []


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
