"""The ways in which input to the engine can be wrong."""


class Malformed(ValueError):
    """A board, rule, direction or record that makes no sense."""


class IllegalMove(ValueError):
    """A recorded move changes nothing, or its tile does not fit, so no game produced it."""
