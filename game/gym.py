"""The game as a Gymnasium environment. Importing this module registers it as `Twenty48-v0`."""

from itertools import compress, product
from operator import index
from typing import Any

from game import Board, Direction, Game, Malformed, Record, Rules, Spawn
from game.engine.rules import spawn_rule

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    message = f"game.gym needs {error.name}: install twenty48[gym], or pip install gymnasium"
    raise ModuleNotFoundError(message, name=error.name) from None

ENV_ID = "Twenty48-v0"
#: Action n slides in direction n: left, right, up, down.
ACTIONS = tuple(Direction)

Observation = NDArray[np.uint8]
Info = dict[str, Any]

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
    An action that moves nothing changes nothing and earns 0.

    The info has `action_mask` (1 for each action that moves), `score` and `moved`.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        size: int = 4,
        spawn: Spawn | str = Spawn.EVEN,
        one_hot: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Malformed(f"render_mode must be ansi, human or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.rules = Rules(size, spawn_rule(spawn))
        # The largest tile is made from a board full of 4, 4, 8, 16 and so on.
        top_power = size * size + 1
        self._one_hot_rows = np.eye(top_power + 1, dtype=np.uint8) if one_hot else None
        self._shape = (size, size)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = (
            gymnasium.spaces.Box(0, 1, (size, size, top_power + 1), np.uint8)
            if one_hot
            else gymnasium.spaces.Box(0, top_power, (size, size), np.uint8)
        )
        self._game = Game.new(size=size, spawn=spawn)

    @property
    def board(self) -> Board:
        return self._game.board

    @property
    def record(self) -> Record:
        """The episode so far, to save and watch. Its seed gives away the coming tiles."""
        return self._game.record

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        game_seed = f"gym {self.np_random.bit_generator.random_raw()}"
        self._game = Game.new(size=self.rules.size, spawn=self.rules.spawn, seed=game_seed)
        observation, _, info = self._observe(moved=False)
        return observation, info

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        try:
            direction = _DIRECTION_OF[index(action)]
        except (KeyError, TypeError):
            raise Malformed(f"action must be 0, 1, 2 or 3, not {action!r}") from None
        self._game, step = self._game.move(direction)
        observation, stuck, info = self._observe(moved=step is not None)
        return observation, float(step.gained) if step else 0.0, stuck, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions move, under the name that sb3-contrib's MaskablePPO calls."""
        return _MASKS[tuple(self.board.directions)].astype(np.bool_)

    def render(self) -> Any:
        """The score and the board as text: returned in the mode `ansi`, printed in `human`."""
        text = f"Score: {self._game.score}\n{self.board}\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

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


gymnasium.register(ENV_ID, entry_point="game.gym:Twenty48Env")
