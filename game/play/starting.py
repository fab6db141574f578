"""Beginning a game, or going back to an earlier one."""

import time

from game import Game, Position, Spawn
from game.play import achievements, lines
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.history import retention
from game.play.idempotency import Idempotency
from game.play.visit import Visit
from game.store.documents.game import Dealt, Opening, Origin, Practice, SavedGame
from game.store.documents.profile import Previous, Profile

LONGEST_SEED = 256

#: A game with fewer moves than this may be an accident.
_STRAY_MOVES = 10


def new_game(
    visit: Visit,
    idempotency: Idempotency,
    fingerprint: str,
    *,
    size: int | None,
    spawn: Spawn,
    seed: str | None,
    board: list[list[int]] | None,
) -> Profile:
    position = Game.new(size=size, spawn=spawn, seed=seed, board=board).position
    origin = Practice(opening_of(position, bool(board))) if board or seed is not None else Dealt()
    return idempotency.change(visit, fingerprint, lambda draft: start(draft, position, origin))


def opening_of(position: Position, board_was_given: bool) -> Opening:
    if not board_was_given:
        return Opening.SEED
    return Opening.WON_BOARD if position.won else Opening.BOARD


def restore(visit: Visit, idempotency: Idempotency, line_id: str | None) -> Profile:
    """Go back to one of the player's games: by default, the last that was put aside."""

    def work(draft: Draft) -> None:
        previous = draft.profile.previous
        if line_id is not None:
            resume(draft, draft.find(line_id))
        elif previous:
            resume(draft, draft.find(previous.id))
        else:
            raise NotPossible("There is no previous game to go back to.")

    return idempotency.change(visit, f"restore {line_id or 'UNSET'}", work)


def start(draft: Draft, opening: Position, origin: Origin) -> None:
    _switch(draft, SavedGame.opening(opening, origin, time.time()))


def resume(draft: Draft, game: SavedGame) -> None:
    if game.line.key != draft.game.line.key:
        _switch(draft, game)
        achievements.credit(draft)
        draft.save(draft.game)


def worth_restoring(profile: Profile) -> Previous | None:
    """The game to offer back. A few stray moves between two Starts do not replace it."""
    found = profile.best_abandoned or profile.previous
    return found if found and found.score else None


def _switch(draft: Draft, game: SavedGame) -> None:
    """Put the line in play aside, and this one in its place."""
    if draft.player.profile is None:
        draft.put_in_play(game)
        return
    if not draft.game.ending:
        lines.merge_equal(draft)
    profile, old = draft.profile, draft.game
    offered = worth_restoring(profile)
    outweighs = offered and (old.line.moves >= _STRAY_MOVES or old.line.score >= offered.score)
    profile.best_abandoned = None if outweighs else offered
    if old.played:
        profile.previous = Previous(old.line.id, old.line.score)
    draft.put_in_play(old.on(game.line.key) if old.id == game.id else game)
    draft.stop_offering(draft.game.line.id)
    if retention.worth_keeping(old):
        draft.save(old)
        retention.make_room(draft, old)
