"""The vector environment, held to the engine and to Gymnasium's rules."""

from collections import Counter
from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from game import Board, Malformed
from game.gym import ACTIONS, Twenty48VectorEnv, batch
from tests.grids import ABOUT_TO_LOSE, grid

LEFT, RIGHT, UP, DOWN = range(4)


def make(count=3, **options):
    return gymnasium.make_vec("game.gym:Twenty48-v1", count, **options)


def boards(observations):
    return [Board(powers.tobytes()) for powers in observations]


def tile_counts(observations):
    return np.count_nonzero(observations, axis=(1, 2)).tolist()


def play(envs, steps=150):
    return np.array([envs.step(np.full(envs.num_envs, step % 4))[0] for step in range(steps)])


def check_slides(board, mask, afterstates, gains):
    slides = [board.slide(direction) for direction in ACTIONS]
    assert mask.tolist() == [slide is not None for slide in slides]
    assert boards(afterstates) == [slide.board if slide else board for slide in slides]
    assert gains.tolist() == [slide.gained if slide else 0 for slide in slides]


@pytest.mark.parametrize("spawn", ["even", "classic"])
@pytest.mark.parametrize("size", [3, 4, 5, 8])
def test_every_step_is_one_that_the_engine_allows(size, spawn):
    envs = make(4, size=size, spawn=spawn)
    envs.action_space.seed(1)
    observations, info = envs.reset(seed=1)
    over, scores, endings = [False] * 4, [0] * 4, 0
    for _ in range(250 if size < 8 else 40):
        before, were_over, actions = boards(observations), over, envs.action_space.sample()
        observations, rewards, over, truncated, info = envs.step(actions)
        assert observations in envs.observation_space and not truncated.any()
        for n, board in enumerate(boards(observations)):
            slide = before[n].slide(ACTIONS[actions[n]])
            if were_over[n]:
                assert sorted(filter(None, board.cells)) in ([2, 2], [2, 4], [4, 4])
                scores[n], endings = 0, endings + 1
            elif slide:
                assert board in [tile.board for tile in slide.board.new_tiles(spawn)]
                scores[n] += slide.gained
            else:
                assert board == before[n]
            assert (rewards[n], over[n]) == (slide.gained if slide else 0, board.stuck)
            assert (info["score"][n], info["moved"][n]) == (scores[n], slide is not None)
            check_slides(board, *(info[key][n] for key in ("action_mask", "afterstates", "gains")))
    assert endings or size > 4


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("top_power", [3, 17, 26, 27, 50])
def test_slides_of_large_tiles_are_the_engines(size, top_power):
    powers = np.array([0, top_power - 1, top_power], np.uint8)
    many = np.random.default_rng(1).choice(powers, (size, size, 20))
    many[..., 0] = top_power
    afterstates, gains, moves = batch.slide_every_way(many)
    for n, board in enumerate(boards(many.transpose(2, 0, 1))):
        check_slides(board, moves[:, n], afterstates[..., n], gains[:, n])


@pytest.mark.parametrize(("spawn", "fours"), [("even", 0.5), ("classic", 0.1)])
def test_tiles_come_with_the_engines_chances(spawn, fours):
    count, start = 20_000, Board.from_rows(grid("0 2 4 / 8 16 / 2 0 4 8 / 4"))
    envs = make(count, spawn=spawn)
    openings, _ = envs.reset(seed=1)
    assert set(tile_counts(openings)) == {2}
    assert (openings == 2).sum() / (2 * count) == pytest.approx(fours, abs=0.01)
    assert (openings > 0).mean(axis=0) == pytest.approx(2 / 16, abs=0.01)
    envs.reset(options={"board": start})
    dealt = Counter(boards(envs.step(np.full(count, LEFT))[0]))
    chances = {tile.board: tile.chance for tile in start.slide("left").board.new_tiles(spawn)}
    assert {board: n / count for board, n in dealt.items()} == pytest.approx(chances, abs=0.007)


@pytest.mark.parametrize(
    "options",
    [{}, {"one_hot": True}, {"max_dead_moves": 2}, {"max_episode_steps": 2}],
    ids=str,
)
def test_it_answers_as_gymnasiums_own_vector_of_single_environments(options):
    native, sync = make(**options), make(vectorization_mode="sync", **options)
    assert isinstance(native, Twenty48VectorEnv)
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    for space in ("action", "observation", "single_action", "single_observation"):
        assert getattr(native, f"{space}_space") == getattr(sync, f"{space}_space")
    for envs in (native, sync):
        envs.reset(seed=1, options={"board": ABOUT_TO_LOSE})
    # The first board ends at once. The others make one and two dead moves.
    for actions in ([LEFT, UP, UP], [UP, LEFT, UP]):
        (*ours, our_info), (*theirs, their_info) = native.step(actions), sync.step(actions)
        assert [(a.shape, a.dtype) for a in ours] == [(a.shape, a.dtype) for a in theirs]
        assert np.array_equal(ours[1:], theirs[1:]) and np.array_equal(ours[0][2], theirs[0][2])
        for key, value in their_info.items():
            assert (our_info[key].shape, our_info[key].dtype) == (value.shape, value.dtype)
            assert key == "action_mask" or np.array_equal(our_info[key], value)


def test_step_after_a_truncation_ignores_its_action_and_begins_anew():
    envs = make(2, max_dead_moves=2)
    envs.reset(seed=1, options={"board": ABOUT_TO_LOSE})
    assert [envs.step([UP, UP])[3].tolist() for _ in range(2)] == [[False] * 2, [True] * 2]
    observations, rewards, over, truncated, info = envs.step([LEFT, UP])
    assert tile_counts(observations) == [2, 2]
    assert not np.any([rewards, over, truncated, info["score"], info["moved"]])


def test_seed_decides_these_episodes_and_the_following_ones():
    def games(seed):
        envs = make(size=3)
        return np.array([envs.reset(seed=one) and play(envs) for one in (seed, None)])

    first = games(1)
    assert np.array_equal(first, games(1)) and not np.array_equal(first, games(2))
    assert len({first[run, :, n].tobytes() for run in range(2) for n in range(3)}) == 6


def test_seeded_reset_forgets_all_that_went_before():
    used, new = make(max_episode_steps=5), make(max_episode_steps=5)
    used.reset()
    play(used, 5)
    assert np.array_equal(used.reset(seed=7)[0], new.reset(seed=7)[0])
    assert np.array_equal(play(used, 20), play(new, 20)) and used.np_random_seed == 7


def test_copy_has_the_same_future_until_it_is_given_another_generator():
    envs = make()
    envs.reset(seed=1)
    same, other = deepcopy(envs), deepcopy(envs)
    other.np_random = np.random.default_rng(2)
    future = play(envs, 10)
    assert np.array_equal(future, play(same, 10)) and not np.array_equal(future, play(other, 10))


def test_reset_mask_leaves_the_other_boards_as_they_were():
    envs = make()
    envs.reset(seed=1, options={"board": ABOUT_TO_LOSE})
    before, *_ = envs.step([LEFT, LEFT, UP])
    mask = np.array([True, False, False])
    after, info = envs.reset(options={"reset_mask": mask, "board": grid("2 2 2")})
    assert np.array_equal(after[1:], before[1:]) and info["score"].tolist() == [0, 16, 0]
    observations, rewards, *_ = envs.step([LEFT, LEFT, UP])
    assert (tile_counts(observations), rewards.tolist()) == ([3, 2, 16], [4, 0, 0])


def test_writing_into_what_was_returned_harms_nothing():
    spoiled, clean = make(1, size=3), make(1, size=3)
    spoiled.reset(seed=1)
    clean.reset(seed=1)
    for step in range(80):
        *arrays, info = spoiled.step([step % 4])
        *expected, expected_info = clean.step([step % 4])
        np.testing.assert_equal((arrays, info), (expected, expected_info))
        for array in (*arrays, *info.values(), spoiled.action_masks()):
            array[...] = 1


def test_gymnasiums_wrappers_work_on_it():
    counting, listing = RecordEpisodeStatistics(make(2)), DictInfoToList(make(2))
    for envs in (counting, listing):
        envs.reset(seed=1, options={"board": ABOUT_TO_LOSE})
    *_, info = counting.step(np.array([LEFT, UP]))
    assert (info["episode"]["r"][0], info["_episode"].tolist()) == (16, [True, False])
    *_, (ended, going) = listing.step(np.array([LEFT, UP]))
    assert (ended["score"], going["afterstates"].shape) == (16, (4, 4, 4))
    masks = (going["action_mask"], going["action_mask"])
    assert set(listing.action_space.sample(masks)) <= {LEFT, RIGHT}


@pytest.mark.parametrize("mode", ["ansi", "rgb_array", "human"])
def test_each_board_is_rendered_as_a_single_one_is(mode, capsys):
    shown = []
    for kind in ("vector_entry_point", "sync"):
        envs = make(2, render_mode=mode, vectorization_mode=kind)
        envs.reset(options={"board": ABOUT_TO_LOSE})
        shown.append((envs.render(), capsys.readouterr().out))
    np.testing.assert_equal(*shown)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda envs: envs.step([0, 1]), r"shape \(3,\)"),
        (lambda envs: envs.step(0), r"shape \(3,\)"),
        (lambda envs: envs.step([0, 1, 4]), "0, 1, 2 or 3"),
        (lambda envs: envs.step([0, 1, -1]), "0, 1, 2 or 3"),
        (lambda envs: envs.step([0, 1, 1.5]), "0, 1, 2 or 3"),
        (lambda envs: envs.reset(seed=[1, 2, 3]), 'vectorization_mode="sync"'),
        (lambda envs: envs.reset(options={"reset_mask": [0, 1, 2]}), "3 booleans"),
        (lambda envs: envs.reset(seed=2, options={"board": grid("2", 3)}), "size is 4"),
        (lambda envs: make(0), "num_envs"),
        (lambda envs: make(size=9), "size must be"),
        (lambda envs: make(render_mode="film"), "render_mode"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(call, cause):
    envs = make()
    envs.reset(seed=1)
    untouched = deepcopy(envs)
    with pytest.raises(Malformed, match=cause):
        call(envs)
    assert np.array_equal(play(envs, 4), play(untouched, 4))


def test_first_call_must_reset_every_board():
    with pytest.raises(ResetNeeded):
        make().step([0, 0, 0])
    with pytest.raises(ResetNeeded):
        make().reset(options={"reset_mask": np.array([True, False, False])})
