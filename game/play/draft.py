"""A change to one player in the making. Nothing is stored until it is saved whole."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from game.play.errors import NoGame, NotFound
from game.store import chunks, games
from game.store.database import Database
from game.store.documents.game import Chunk, Earned, SavedGame
from game.store.documents.profile import Profile
from game.store.players import Player, Write

#: About what each takes in the database, with its indexes.
GAME_BYTES, CHUNK_BYTES, NAME_BYTES = 1000, 300, 200


class Draft:
    __slots__ = ("_profile", "_saved", "database", "new_bytes", "player", "writes")

    def __init__(self, database: Database, player: Player) -> None:
        self.database = database
        self.player = player  #: as stored, before this change
        self.writes: list[Write] = []  #: beside those of the profile and the games
        self.new_bytes = 0  #: about how much this adds to the database
        self._saved: dict[str, SavedGame] = {}
        self._profile = player.profile and replace(player.profile)  # a copy

    @property
    def profile(self) -> Profile:
        """Assign to its fields to change them."""
        if self._profile is None:
            raise NoGame
        return self._profile

    @property
    def changed(self) -> bool:
        return bool(self.writes or self._saved) or self._profile != self.player.profile

    @property
    def game(self) -> SavedGame:
        """The game in play."""
        return self.profile.game

    def all_writes(self) -> list[Write]:
        """The games come first, since links and reviews point to them."""
        rows = (partial(games.save, self.player.id, game) for game in self._saved.values())
        return [*rows, *self.writes]

    def get(self, game_id: str) -> SavedGame | None:
        return self._newer(game_id) or games.load(self.database, self.player.id, game_id)

    def find(self, game_id: str) -> SavedGame:
        if game := self.get(game_id) or self.get(games.present_id(self.database, game_id)):
            return game
        raise NotFound("You have no game with this id.")

    def up_to_date(self, stored: Iterable[SavedGame]) -> list[SavedGame]:
        return [self._newer(game.id) or game for game in stored]

    def _newer(self, game_id: str) -> SavedGame | None:
        if self._profile and self.game.id == game_id:
            return self.game
        return self._saved.get(game_id)

    def put_in_play(self, game: SavedGame) -> None:
        """Make this the game in play, as the player's next revision."""
        old = self._profile and self.game
        if self._profile and self.player.profile:
            self._profile.rev, self._profile.game = self.player.profile.rev + 1, game
        else:
            # Counting on from the row's version keeps rev growing after damaged data.
            self._profile = Profile(rev=self.player.version + 1, game=game)
        if old and old.id != game.id:
            self.save(old)
        if _milestone(game) != (old and _milestone(old)):
            self.save(self.game)

    def save(self, game: SavedGame) -> None:
        """Write the row of any of the player's games. That is no new revision."""
        if game.id == self.game.id:
            self.profile.game = game
        self._saved[game.id] = game
        if game.family and (first := self.get(game.family)):
            raised = with_copies(first, [game])
            if raised != first:
                self.save(raised)

    def save_chunk(self, game: SavedGame, chunk: Chunk) -> None:
        self.new_bytes += CHUNK_BYTES
        self.writes.append(partial(chunks.save, self.player.id, game.id, chunk))


def with_copies(first: SavedGame, copies: Iterable[SavedGame]) -> SavedGame:
    """A family's first game, with what its copies have earned. Practice adds nothing to play."""
    earned: Earned | None = first.copies_earned
    for copy in copies:
        if copy.own_moves and (first.is_practice or not copy.is_practice):
            earned = copy.earned | earned
    return replace(first, copies_earned=earned)


def _milestone(game: SavedGame) -> object:
    """The row of the game in play is written when this changes, so that queries find it.

    In between, the row's score and moves are behind, and `Draft.up_to_date` makes that good.
    A new game that no query looks for needs no row until it is played or put aside.
    """
    if not (game.listed or game.parent or game.day):
        return None
    earned = game.earned
    counted, copys_tile = game.own_moves > 0, game.parent and earned.tile
    return game.id, counted, game.standing, game.ended, earned.won, copys_tile
