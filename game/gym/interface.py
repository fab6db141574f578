"""What the single and the vector environment have in common: spaces, options and frames."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from game import Board, Direction, Malformed
from game.drawing import draw_board

#: Action n slides in direction n: left, right, up, down.
ACTIONS = tuple(Direction)
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}

Observation = NDArray[np.uint8]
Info = dict[str, Any]

#: In pixels. Video encoders want a multiple of 16.
_FRAME_SIDE = 384


class ActionSpace(gymnasium.spaces.Discrete):  # type: ignore[type-arg]  # not generic in 1.1
    """Gymnasium samples only with a mask of int8. This also takes that of `action_masks`."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if isinstance(mask, np.ndarray) and mask.dtype == np.bool_:
            mask = mask.astype(np.int8)
        action: np.int64 = super().sample(mask, probability)
        return action


def observation_space(size: int, one_hot: bool) -> gymnasium.spaces.Box:
    # The largest tile is made from a board full of 4, 4, 8, 16 and so on.
    top_power = size * size + 1
    if one_hot:
        return gymnasium.spaces.Box(0, 1, (size, size, top_power + 1), np.uint8)
    return gymnasium.spaces.Box(0, top_power, (size, size), np.uint8)


def one_hot_rows(size: int) -> Observation:
    """Row n is what a one-hot observation holds for the tile 2**n."""
    return np.eye(observation_space(size, one_hot=True).shape[-1], dtype=np.uint8)


def starting_board(options: Info, size: int) -> Board | None:
    """The board that the options of `reset` give, if any."""
    # Not an error, since wrappers pass their own options on.
    if unknown := [name for name in options if name != "board"]:
        gymnasium.logger.warn("reset takes only the option 'board', and ignores %s", unknown)
    given: Any = options.get("board")
    if given is None:
        return None
    if isinstance(given, np.ndarray):
        if given.dtype == np.uint8:
            raise Malformed("board holds tiles such as 2, 4 and 8, not an observation's powers")
        given = given.tolist()
    board = given if isinstance(given, Board) else Board.from_rows(given)
    if board.size != size:
        raise Malformed(f"size is {size}, but the board has {board.size} rows")
    if board.stuck:
        raise Malformed("board is stuck, so no episode can begin on it")
    # Play cannot pass this sum, so below it every tile stays within the observation space.
    if sum(board.cells) >= (limit := 4 << len(board.powers)):
        raise Malformed(f"board's tiles must add up to less than {limit}, as in any real game")
    return board


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *METADATA["render_modes"]):
        raise Malformed(f"render_mode must be ansi, human or rgb_array, not {mode!r}")
    return mode


def render(mode: str | None, board: Board, score: int) -> Any:
    """A picture in the mode `rgb_array`. Text is returned in `ansi`, and printed in `human`."""
    if mode == "rgb_array":
        return np.array(draw_board(board, _FRAME_SIDE))
    text = f"Score: {score}\n{board}\n"
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None
