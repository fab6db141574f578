"""A change to one player in the making. Nothing is stored until it is committed whole."""

from functools import partial

from msgspec.structs import replace

from game.play.errors import NoGame, NotFound, NotPossible
from game.store import games
from game.store.database import Database
from game.store.documents import Page, Player, SavedGame, Streak
from game.store.players import Row, Write


class Draft:
    __slots__ = ("database", "row", "updated", "writes")

    def __init__(self, database: Database, row: Row) -> None:
        self.database = database
        self.row = row
        self.updated: Player | None = None
        self.writes: list[Write] = []

    @property
    def player(self) -> Player:
        player = self.updated or self.row.player
        if player is None:
            raise NoGame("There is no game yet, or it has expired. Start one with POST /new.")
        return player

    @property
    def game(self) -> SavedGame:
        return self.player.game

    def own_game(self, game_id: str) -> SavedGame:
        if self.row.player and self.game.id == game_id:
            return self.game
        if game := games.load_game(self.database, self.row.id, game_id):
            return game
        raise NotFound("You have no game with this id.")

    def own_games(self) -> list[SavedGame]:
        """Those that are kept, and the one in play, which overrides a kept copy of itself."""
        if not self.row.player:
            return []
        found = {game.id: game for game in games.load_all(self.database, self.row.id)}
        found[self.game.id] = self.game
        return list(found.values())

    def finished_game(self, game_id: str) -> SavedGame:
        game = self.own_game(game_id)
        if not (game.moves and game.position.over):
            raise NotPossible("This game is not finished. Play it to its end first.")
        return game

    def show(self, game: SavedGame) -> None:
        """Make this the game in play, as the player's next revision."""
        before = self.row.player
        if before is None:
            # Counting on from the row's version keeps rev growing after damaged data.
            self.updated = Player(rev=self.row.version + 1, game=game)
            return
        player = self.player
        best = player.best
        if game.counts_for_best and game.score > best.get(game.kind, 0):
            best = {**best, game.kind: game.score}
        played = player.played or game.moves > 0
        self.update(rev=before.rev + 1, game=game, best=best, played=played)
        streak = player.streak
        if game.day and game.moves and not (streak and streak.last >= game.day):
            running = streak.days if streak and (game.day - streak.last).days == 1 else 0
            self.update(streak=Streak(game.day, running + 1))

    def update(self, **fields: object) -> None:
        self.updated = replace(self.player, **fields)

    def amend(self, game: SavedGame) -> None:
        """Change what is noted about a finished game. That is no new revision."""
        self.keep_game(game)
        if game.id == self.game.id:
            self.update(game=game)

    def keep_page(self, game: SavedGame, page: Page) -> None:
        self.writes.append(partial(games.put_page, self.row.id, game.id, page))

    def keep_game(self, game: SavedGame) -> None:
        self.writes.append(partial(games.put_game, self.row.id, game))

    def drop_game(self, game: SavedGame) -> None:
        """Forget the kept copy of a game, with its review and link. Its pages stay."""
        self.writes.append(partial(games.drop_game, game.id))

    def drop_pages_after(self, game: SavedGame, number: int) -> None:
        self.writes.append(partial(games.drop_pages_after, game.id, number))

    def copy_pages(self, game: SavedGame, copy: SavedGame) -> None:
        self.writes.append(partial(games.copy_pages, game.id, copy.id))
