"""The two ways in which input to the engine can be wrong."""


class Malformed(ValueError):
    """A board, rule, direction or record that makes no sense."""


class IllegalMove(ValueError):
    """A well-formed record holds a move that changes nothing, so no game produced it."""
