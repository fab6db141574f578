"""The game as a Gymnasium environment. Importing this package registers it as `Twenty48-v1`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    message = f"game.gym needs {error.name}: install twenty48[gym], or pip install gymnasium"
    raise ModuleNotFoundError(message, name=error.name) from None

from game.gym.interface import ACTIONS, Info, Observation
from game.gym.single import Twenty48Env
from game.gym.vector import Twenty48VectorEnv

__all__ = ["ACTIONS", "Info", "Observation", "Twenty48Env", "Twenty48VectorEnv"]

gymnasium.register(
    "Twenty48-v1",
    entry_point="game.gym:Twenty48Env",
    vector_entry_point="game.gym:Twenty48VectorEnv",
)
