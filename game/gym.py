"""The game as a Gymnasium environment. Importing this module registers it as `Twenty48-v1`."""

from itertools import compress, product
from operator import index
from typing import Any

from game import Board, Direction, Game, Malformed, Record, Rules, Spawn
from game.drawing import draw_board
from game.engine.rules import spawn_rule

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    message = f"game.gym needs {error.name}: install twenty48[gym], or pip install gymnasium"
    raise ModuleNotFoundError(message, name=error.name) from None

#: Action n slides in direction n: left, right, up, down.
ACTIONS = tuple(Direction)

Observation = NDArray[np.uint8]
Info = dict[str, Any]

#: In pixels. Video encoders want a multiple of 16.
_FRAME_SIDE = 384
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

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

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
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Malformed(f"render_mode must be ansi, human or rgb_array, not {render_mode!r}")
        self.render_mode = render_mode
        self.max_dead_moves = max_dead_moves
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
        options = options or {}
        # Not an error, since wrappers pass their own options on.
        if unknown := [name for name in options if name != "board"]:
            gymnasium.logger.warn("reset takes only the option 'board', and ignores %s", unknown)
        rows = None if options.get("board") is None else self._starting_rows(options["board"])
        size, spawn = self.rules.size, self.rules.spawn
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
        """A picture in the mode `rgb_array`. Text is returned in `ansi`, and printed in `human`."""
        if self.render_mode == "rgb_array":
            return np.array(draw_board(self.board, _FRAME_SIDE))
        text = f"Score: {self._game.score}\n{self.board}\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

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

    def _starting_rows(self, given: Any) -> list[list[int]]:
        if isinstance(given, np.ndarray):
            if given.dtype == np.uint8:
                raise Malformed("board holds tiles such as 2, 4 and 8, not an observation's powers")
            given = given.tolist()
        board = given if isinstance(given, Board) else Board.from_rows(given)
        if board.stuck:
            raise Malformed("board is stuck, so no episode can begin on it")
        # Play cannot pass this sum, so below it every tile stays within the observation space.
        if sum(board.cells) >= (limit := 4 << len(board.powers)):
            raise Malformed(f"board's tiles must add up to less than {limit}, as in any real game")
        return board.rows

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


gymnasium.register("Twenty48-v1", entry_point="game.gym:Twenty48Env")
