"""Beginning a game, or going back to an earlier one."""

import time
from datetime import date

from msgspec.structs import replace

from game import Game, Position, Spawn
from game.play import achievements, history
from game.play.draft import Draft, new_id
from game.play.errors import NotPossible
from game.play.once import Once
from game.play.visit import Visit
from game.store.documents import Challenge, Chunk, Origin, Previous, Progress, SavedGame

LONGEST_SEED = 256

#: A game with fewer moves than this may be an accident.
_STRAY_MOVES = 10


def new_game(
    visit: Visit,
    once: Once,
    asked: str,
    *,
    size: int | None,
    spawn: Spawn,
    seed: str | None,
    board: list[list[int]] | None,
) -> Progress:
    game = Game.new(size=size, spawn=spawn, seed=seed, board=board)
    origin = Origin.BOARD if board else Origin.SERVER if seed is None else Origin.SEED
    return once.change(visit, asked, lambda draft: start(draft, game, origin))


def restore(visit: Visit, once: Once, game_id: str | None) -> Progress:
    """Go back to one of the player's games: by default, the last that was put aside."""
    return once.change(
        visit, f"restore {game_id or 'UNSET'}", lambda draft: _restore(draft, game_id)
    )


def start(
    draft: Draft,
    game: Game,
    origin: Origin,
    *,
    day: date | None = None,
    challenge: Challenge | None = None,
) -> None:
    """Put a game that has no moves yet in play."""
    _switch(draft, replace(as_saved(game.position, origin), day=day, challenge=challenge))


def as_saved(opening: Position, origin: Origin) -> SavedGame:
    powers = opening.board.powers
    return SavedGame(
        id=new_id(),
        method=opening.rules.method,
        size=opening.rules.size,
        spawn=opening.rules.spawn,
        seed=opening.seed,
        origin=origin,
        began_won=opening.won,
        started=time.time(),
        powers=powers,
        chunk=Chunk(0, powers, 0),
    )


def _restore(draft: Draft, game_id: str | None) -> None:
    previous = draft.progress.previous
    if game_id is not None:
        resume(draft, draft.own_game(game_id))
    elif game := previous and draft.kept_game(previous.id):
        resume(draft, game)
    else:
        raise NotPossible("There is no previous game to go back to.")


def resume(draft: Draft, game: SavedGame) -> None:
    if game.id != draft.game.id:
        _switch(draft, game)
        achievements.credit(draft)
        if not game.position.over:
            draft.drop_game(game)


def worth_restoring(progress: Progress) -> Previous | None:
    """The game to offer back. A few stray moves between two Starts do not replace it."""
    found = progress.worthier or progress.previous
    return found if found and found.score else None


def _outweighs(game: SavedGame, other: Previous) -> bool:
    return game.moves >= _STRAY_MOVES or game.score >= other.score


def _switch(draft: Draft, game: SavedGame) -> None:
    before = draft.player.progress
    draft.put_in_play(game)
    if before is None:
        return
    old = before.game
    worthier = worth_restoring(before)
    if worthier and (worthier.id == game.id or _outweighs(old, worthier)):
        worthier = None
    draft.update(worthier=worthier)
    if old.played:
        draft.update(previous=Previous(old.id, old.score))
    elif before.previous and before.previous.id == game.id:
        draft.update(previous=None)
    if history.worth_keeping(old):
        draft.keep_game(old)
        history.make_room(draft, old)
