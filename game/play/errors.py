"""Why a player's request is refused. A refusal changes nothing, unless its class says so."""

from game.store.documents.profile import Profile


class NoGame(Exception):
    def __init__(self) -> None:
        super().__init__("There is no game yet. Start one with POST /new.")


class NotPossible(Exception):
    """The request makes no sense in the game as it stands."""


class LikeTheCoach(Exception):
    """A leaderboard does not take this game. It counts as submitted, and is not offered again."""

    def __init__(self) -> None:
        super().__init__(
            "For a long stretch, this game's moves are the ones that the coach would make, and the "
            "leaderboards are for people's own play. The game is kept, and counts for your Best."
        )


class NameRefused(Exception):
    def __init__(self) -> None:
        super().__init__("This site's host has removed that name. Choose another.")


class NotFound(Exception):
    """There is no such game, or it is another player's."""


class Stale(Exception):
    def __init__(self, profile: Profile) -> None:
        super().__init__(f"The game has moved on to rev {profile.rev}. Build on the state given.")
        self.profile = profile


class KeyReused(Exception):
    def __init__(self) -> None:
        super().__init__("Idempotency-Key was just used for a different request. Send a new one.")
