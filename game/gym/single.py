"""One game, played by the engine, which `gymnasium.make` gives."""

from itertools import compress, product
from operator import index
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from game import Board, Game, Malformed, Record, Rules, Spawn
from game.engine.rules import spawn_rule
from game.gym import interface
from game.gym.interface import ACTIONS, Info, Observation

_DIRECTION_OF = dict(enumerate(ACTIONS))
#: The action mask for each list of possible directions.
_MASKS = {
    tuple(compress(ACTIONS, mask)): np.array(mask, np.int8)
    for mask in product((0, 1), repeat=len(ACTIONS))
}


class Twenty48Env(gymnasium.Env[Observation, np.int64]):
    """An episode is one game, played until the board is stuck.

    The observation holds n where the board has the tile 2**n, and 0 where it is empty. With
    `one_hot`, it has a third axis instead, with a 1 at index n. The reward is the points gained.
    An action that moves nothing earns 0, and `max_dead_moves` of them in a row truncate.

    The info has `action_mask` (1 for each action that moves), `score` and `moved`.
    """

    metadata = interface.METADATA.copy()  # a SyncVectorEnv writes into it

    _game: Game
    _dead_moves: int  #: in a row
    _dealt_by: np.random.Generator | None  #: the generator that the coming tiles were drawn from
    _redrawn: bool

    def __init__(
        self,
        size: int = 4,
        spawn: Spawn | str = Spawn.EVEN,
        one_hot: bool = False,
        render_mode: str | None = None,
        max_dead_moves: int | None = 100,
    ) -> None:
        self.render_mode = interface.checked_render_mode(render_mode)
        self.max_dead_moves = max_dead_moves
        self.rules = Rules(size, spawn_rule(spawn))
        size = self.rules.size
        self._one_hot_rows = interface.one_hot_rows(size) if one_hot else None
        self._shape = (size, size)
        self.action_space = interface.ActionSpace(len(ACTIONS))
        self.observation_space = interface.observation_space(size, one_hot)
        self._begin(Game.new(size=size, spawn=spawn))

    @property
    def board(self) -> Board:
        return self._game.board

    @property
    def record(self) -> Record:
        """The episode so far, to save and watch. Its seed gives away the coming tiles."""
        if self._redrawn or self._has_new_generator():
            raise RuntimeError(
                "This episode has no record: np_random was replaced during it, so no one seed "
                "deals its tiles. Reseed only copies, or call reset."
            )
        return self._game.record

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`options={"board": rows}` starts from those tiles."""
        super().reset(seed=seed)
        size, spawn = self.rules.size, self.rules.spawn
        board = interface.starting_board(options or {}, size)
        rows = board.rows if board else None
        self._begin(Game.new(size=size, spawn=spawn, seed=self._draw_seed(), board=rows))
        observation, _, info = self._observe(moved=False)
        return observation, info

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        try:
            direction = _DIRECTION_OF[index(action)]
        except (KeyError, TypeError):
            raise Malformed(f"action must be 0, 1, 2 or 3, not {action!r}") from None
        if self._has_new_generator():
            self._redraw_coming_tiles()
        self._game, step = self._game.move(direction)
        self._dead_moves = 0 if step else self._dead_moves + 1
        truncated = self.max_dead_moves is not None and self._dead_moves >= self.max_dead_moves
        observation, stuck, info = self._observe(moved=step is not None)
        return observation, float(step.gained) if step else 0.0, stuck, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions move, under the name that sb3-contrib's MaskablePPO calls."""
        return _MASKS[tuple(self.board.directions)].astype(np.bool_)

    def render(self) -> Any:
        return interface.render(self.render_mode, self.board, self._game.score)

    def _begin(self, game: Game) -> None:
        self._game = game
        self._dealt_by = self._np_random
        self._redrawn = False
        self._dead_moves = 0

    def _draw_seed(self) -> str:
        return f"gym {self.np_random.bit_generator.random_raw()}"

    def _has_new_generator(self) -> bool:
        """Whether `np_random` has been replaced while there are still tiles to come."""
        return self._np_random is not self._dealt_by and not self._game.over

    def _redraw_coming_tiles(self) -> None:
        """This waits for a step, so that a generator set just before `reset` loses no draw."""
        position = self._game.position._replace(seed=self._draw_seed())
        self._game = self._game._replace(position=position)
        self._dealt_by = self._np_random
        self._redrawn = True

    def _observe(self, moved: bool) -> tuple[Observation, bool, Info]:
        """The observation, whether the board is stuck, and the info. The arrays are new ones."""
        position = self._game.position
        board = position.board
        directions = tuple(board.directions)
        observation: Observation = np.ndarray(self._shape, np.uint8, bytearray(board.powers))
        if self._one_hot_rows is not None:
            observation = self._one_hot_rows.take(observation, 0)
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": _MASKS[directions].copy(), "score": position.score, "moved": moved}
        return observation, not directions, info
