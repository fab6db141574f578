"""A change to one player in the making. Nothing is stored until it is saved whole."""

from functools import partial

from msgspec.structs import replace

from game.play.errors import NoGame, NotFound, NotPossible
from game.store import games
from game.store.database import Database
from game.store.documents.game import ID_LENGTH, Chunk, Ending, Line, SavedGame
from game.store.documents.profile import Profile
from game.store.players import Player, Write


class Draft:
    __slots__ = ("_profile", "database", "player", "writes")

    def __init__(self, database: Database, player: Player) -> None:
        self.database = database
        self.player = player  #: as stored, before this change
        self.writes: list[Write] = []
        self._profile = player.profile and replace(player.profile)  # a copy

    @property
    def profile(self) -> Profile:
        """Assign to its fields to change them."""
        if self._profile is None:
            raise NoGame
        return self._profile

    @property
    def changed(self) -> bool:
        return bool(self.writes) or self._profile != self.player.profile

    @property
    def game(self) -> SavedGame:
        """The game in play."""
        return self.profile.game

    def all_games(self) -> list[SavedGame]:
        if self._profile is None:
            return []
        kept = games.load_all(self.database, self.player.id)
        return [*(game for game in kept if game.id != self.game.id), self.game]

    def all_lines(self) -> list[SavedGame]:
        return [line for game in self.all_games() for line in game.each_line()]

    def find(self, line_id: str) -> SavedGame:
        """One of this player's games, seen from the line that the id leads to."""
        if self._profile and (found := self.game.resolve(line_id)):
            return found
        named = games.load_game(self.database, self.player.id, line_id[:ID_LENGTH])
        # An id from before format 0007 may not begin with its game's.
        for game in [named] if named else games.load_all(self.database, self.player.id):
            if found := game.resolve(line_id):
                return found
        raise NotFound("You have no game with this id.")

    def put_in_play(self, game: SavedGame) -> None:
        """Make this the game in play, as the player's next revision."""
        if self._profile and self.player.profile:
            self._profile.rev, self._profile.game = self.player.profile.rev + 1, game
        else:
            # Counting on from the row's version keeps rev growing after damaged data.
            self._profile = Profile(rev=self.player.version + 1, game=game)

    def save(self, game: SavedGame) -> None:
        """Store a change to any of the player's games. That is no new revision.

        The game in play needs a row only once it has an ending for links and reviews to point to.
        """
        if game.id == self.game.id:
            self.profile.game = game.on(self.game.line.key)
            if not any(isinstance(line, Ending) for line in game.lines):
                self.writes.append(partial(games.drop_game, game.id))
                return
        self.writes.append(partial(games.put_game, self.player.id, game))

    def drop(self, game: SavedGame) -> None:
        self.writes.append(partial(games.drop_game, game.id))
        for line in game.lines:
            self.drop_chunks(line)

    def save_chunk(self, line: Line, chunk: Chunk) -> None:
        self.writes.append(partial(games.put_chunk, self.player.id, line.key, chunk))

    def drop_chunks(self, line: Line, first: int = 0) -> None:
        self.writes.append(partial(games.drop_chunks, line.key, first))

    def stop_offering(self, line_id: str) -> None:
        """Do not offer to bring this line back: it is in play, or has gone."""
        profile = self.profile
        if profile.previous and profile.previous.id == line_id:
            profile.previous = None
        if profile.best_abandoned and profile.best_abandoned.id == line_id:
            profile.best_abandoned = None


def ending_of(game: SavedGame) -> Ending:
    if game.ending is None:
        raise NotPossible("This game is not finished. Play it to its end first.")
    return game.ending
