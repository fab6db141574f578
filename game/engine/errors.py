"""The ways in which input to the engine can be wrong."""

from importlib import import_module


class Malformed(ValueError):
    """A board, rule, direction or record that makes no sense."""


class IllegalMove(ValueError):
    """A well-formed record holds a move that changes nothing, so no game produced it."""


def __getattr__(name: str) -> object:
    """Released programs import these two from here. `game.reading` needs this module first."""
    if name in ("Cause", "Unreadable"):
        return getattr(import_module("game.reading.errors"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
