"""A change to one player in the making. Nothing is stored until it is saved whole."""

import secrets
from functools import partial

from msgspec.structs import replace

from game.play.errors import NoGame, NotFound, NotPossible
from game.store import games
from game.store.database import Database
from game.store.documents import Chunk, Progress, SavedGame
from game.store.players import Player, Write


def new_id() -> str:
    """For a game."""
    return secrets.token_urlsafe(9)


class Draft:
    __slots__ = ("database", "player", "updated", "writes")

    def __init__(self, database: Database, player: Player) -> None:
        self.database = database
        self.player = player  #: as stored, before this change
        self.updated: Progress | None = None
        self.writes: list[Write] = []

    @property
    def progress(self) -> Progress:
        progress = self.updated or self.player.progress
        if progress is None:
            raise NoGame
        return progress

    @property
    def game(self) -> SavedGame:
        return self.progress.game

    def own_game(self, game_id: str) -> SavedGame:
        if self.player.game and self.game.id == game_id:
            return self.game
        if game := self.kept_game(game_id):
            return game
        raise NotFound("You have no game with this id.")

    def own_games(self) -> list[SavedGame]:
        """Those that are kept, and the one in play, which overrides a kept copy of itself."""
        if not self.player.game:
            return []
        found = {game.id: game for game in games.load_all(self.database, self.player.id)}
        found[self.game.id] = self.game
        return list(found.values())

    def kept_game(self, game_id: str) -> SavedGame | None:
        return games.load_game(self.database, self.player.id, game_id)

    def finished_game(self, game_id: str) -> SavedGame:
        game = self.own_game(game_id)
        if not game.finished:
            raise NotPossible("This game is not finished. Play it to its end first.")
        return game

    def put_in_play(self, game: SavedGame) -> None:
        """Make this the game in play, as the player's next revision."""
        if before := self.player.progress:
            self.update(rev=before.rev + 1, game=game)
        else:
            # Counting on from the row's version keeps rev growing after damaged data.
            self.updated = Progress(rev=self.player.version + 1, game=game)

    def update(self, **fields: object) -> None:
        self.updated = replace(self.progress, **fields)

    def amend(self, game: SavedGame) -> None:
        """Change what is noted about a finished game. That is no new revision."""
        self.keep_game(game)
        if game.id == self.game.id:
            self.update(game=game)

    def keep_game(self, game: SavedGame) -> None:
        self.writes.append(partial(games.put_game, self.player.id, game))

    def drop_game(self, game: SavedGame) -> None:
        """Forget the kept copy of a game, with its review and link. Its chunks stay."""
        self.writes.append(partial(games.drop_game, game.id))

    def drop_game_and_moves(self, game: SavedGame) -> None:
        self.drop_game(game)
        self.drop_chunks_after(game, -1)

    def keep_chunk(self, game: SavedGame, chunk: Chunk) -> None:
        self.writes.append(partial(games.put_chunk, self.player.id, game.id, chunk))

    def drop_chunks_after(self, game: SavedGame, number: int) -> None:
        self.writes.append(partial(games.drop_chunks_after, game.id, number))

    def copy_chunks(self, game: SavedGame, copy: SavedGame) -> None:
        self.writes.append(partial(games.copy_chunks, game.id, copy.id))
