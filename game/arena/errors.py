"""How a run of the arena fails."""


class ArenaError(Exception):
    """The run cannot go on. The message is all that the user needs: show no traceback."""
