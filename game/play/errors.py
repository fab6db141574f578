"""Why a player's request is refused. A refusal changes nothing."""


class NoGame(Exception):
    """The player has not started a game, or it has expired."""


class NotPossible(Exception):
    """The request makes no sense in the game as it stands."""


class NotFound(Exception):
    """There is no such game, or it is another player's."""
