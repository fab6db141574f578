"""Many games at once, which `gymnasium.make_vec` gives."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from game import Board, Malformed, Rules, Spawn
from game.engine.rules import spawn_rule
from game.gym import batch, interface
from game.gym.batch import Flags
from game.gym.interface import ACTIONS, Info, Observation

_EACH_ACTION = np.arange(len(ACTIONS))[:, np.newaxis]


class Twenty48VectorEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """`Twenty48Env` for `num_envs` boards, whose tiles all come from the one `np_random`.

    The step after an episode's last ignores that board's action, and begins a new episode on it.

    The info also has, for each board and action, `afterstates` (the powers after the slide and
    before the new tile, never one-hot) and `gains` (the reward that the action would earn).
    """

    metadata = interface.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        size: int = 4,
        spawn: Spawn | str = Spawn.EVEN,
        one_hot: bool = False,
        render_mode: str | None = None,
        max_dead_moves: int | None = 100,
        max_episode_steps: int | None = None,
    ) -> None:
        if not isinstance(num_envs, int | np.integer) or num_envs < 1:
            raise Malformed(f"num_envs must be a whole number from 1 up, not {num_envs!r}")
        self.num_envs = int(num_envs)
        self.render_mode = interface.checked_render_mode(render_mode)
        self.max_dead_moves = max_dead_moves
        self.max_episode_steps = max_episode_steps
        self.rules = Rules(size, spawn_rule(spawn))
        size = self.rules.size
        self.single_action_space = interface.ActionSpace(len(ACTIONS))
        self.single_observation_space = interface.observation_space(size, one_hot)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._one_hot_rows = interface.one_hot_rows(size) if one_hot else None

        self._boards = np.zeros((size, size, num_envs), np.uint8)
        self._slides = batch.slide_every_way(self._boards)
        self._scores = np.zeros(num_envs, np.int64)
        self._steps = np.zeros(num_envs, np.int64)
        self._dead_moves = np.zeros(num_envs, np.int64)  # in a row
        self._ended = np.zeros(num_envs, np.bool_)
        self._was_reset = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """The option `board` starts from those tiles, and `reset_mask` resets only some boards."""
        if isinstance(seed, Sequence):
            raise Malformed(
                'one seed deals all the boards; for a seed each, use vectorization_mode="sync"'
            )
        options = dict(options or {})
        chosen = self._boards_to_reset(options.pop("reset_mask", None))
        board = interface.starting_board(options, self.rules.size)
        super().reset(seed=seed)
        self._begin(chosen, board)
        self._ended &= ~chosen
        self._was_reset = True
        return self._observe(moved=np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: NDArray[np.integer[Any]] | Sequence[int]
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        if not self._was_reset:
            raise ResetNeeded("call reset before step")
        # Each board has one action marked here, or none if its episode has ended.
        taken = (self._checked(actions) == _EACH_ACTION) & ~self._ended
        afterstates, gains, moves = self._slides
        moved = (moves & taken).any(axis=0)
        rewards = (gains * taken).sum(axis=0)
        self._boards = (afterstates * taken[:, None, None].view(np.uint8)).sum(0, dtype=np.uint8)
        batch.deal(self._boards, moved, self.rules.spawn, self.np_random)
        self._scores += rewards
        self._steps += 1
        self._dead_moves = (self._dead_moves + 1) * ~moved
        if self._ended.any():
            self._begin(self._ended)

        observations, info = self._observe(moved)
        terminated = ~np.asarray(self._slides.moves.any(axis=0))
        truncated = np.zeros(self.num_envs, np.bool_)
        if self.max_dead_moves is not None:
            truncated |= self._dead_moves >= self.max_dead_moves
        if self.max_episode_steps is not None:
            truncated |= self._steps >= self.max_episode_steps
        self._ended = terminated | truncated
        return observations, rewards.astype(np.float64), terminated, truncated, info

    def action_masks(self) -> Flags:
        """Which actions move, for each board."""
        return self._slides.moves.T.copy()

    def render(self) -> tuple[Any, ...]:
        """What `Twenty48Env` renders, for each board."""
        return tuple(
            interface.render(self.render_mode, Board(self._boards[..., number].tobytes()), score)
            for number, score in enumerate(self._scores.tolist())
        )

    def _checked(self, given: object) -> NDArray[np.integer[Any]]:
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,):
            raise Malformed(f"actions must have the shape ({self.num_envs},), not {actions.shape}")
        if actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() >= len(ACTIONS):
            raise Malformed(f"each action must be 0, 1, 2 or 3, unlike in {actions!r}")
        return actions

    def _boards_to_reset(self, reset_mask: object) -> Flags:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.asarray(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_ or not chosen.any():
            raise Malformed(f"reset_mask must be {self.num_envs} booleans, at least one true")
        if not (self._was_reset or chosen.all()):
            raise ResetNeeded("reset all the boards before only some")
        return chosen

    def _begin(self, chosen: Flags, board: Board | None = None) -> None:
        size, numbers = self.rules.size, np.flatnonzero(chosen)
        if board:
            openings = np.frombuffer(board.powers, np.uint8).reshape(size, size, 1)
        else:
            openings = np.zeros((size, size, len(numbers)), np.uint8)
            for _ in range(2):
                batch.deal(openings, chosen[numbers], self.rules.spawn, self.np_random)
        self._boards[..., numbers] = openings
        self._scores[numbers] = self._steps[numbers] = self._dead_moves[numbers] = 0

    def _observe(self, moved: Flags) -> tuple[Observation, Info]:
        """Work out the next slides. The arrays given are new ones, with the board as first axis."""
        self._slides = batch.slide_every_way(self._boards)
        observations = self._boards.transpose(2, 0, 1).copy()
        if self._one_hot_rows is not None:
            observations = self._one_hot_rows.take(observations, 0)
        if self.render_mode == "human":
            self.render()
        info = {
            "action_mask": self.action_masks().view(np.int8),
            "afterstates": self._slides.afterstates.copy().transpose(3, 0, 1, 2),
            "gains": self._slides.gains.T.copy(),
            "score": self._scores.copy(),
            "moved": moved,
        }
        # By Gymnasium's convention, `_key` says which boards have `key`.
        return observations, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
