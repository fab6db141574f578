"""Beginning a game, or going back to an earlier one."""

from msgspec.structs import replace

from game import Game, Position, Spawn
from game.play import calendar
from game.play.caller import Caller
from game.play.draft import GAME_BYTES, Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.store.documents.game import Origin, SavedGame, Unranked
from game.store.documents.profile import Offered, Profile

LONGEST_SEED = 256

#: A game with fewer moves than this may be an accident.
_STRAY_MOVES = 10


def new_game(
    caller: Caller,
    idempotency: Idempotency,
    fingerprint: str,
    *,
    size: int | None,
    spawn: Spawn,
    seed: str | None,
    board: list[list[int]] | None,
) -> Profile:
    opening = Game.new(size=size, spawn=spawn, seed=seed, board=board).position
    if board or seed is not None:
        game = practice(opening, Origin.BOARD if board else Origin.SEED)
    else:
        game = dealt(opening)
    return idempotency.change(caller, fingerprint, lambda draft: start(draft, game))


def dealt(opening: Position, origin: Origin = Origin.SERVER) -> SavedGame:
    return SavedGame.opening(opening, origin, calendar.now())


def practice(opening: Position, origin: Origin) -> SavedGame:
    return dealt(opening, origin).marked(Unranked.PRACTICE)


def restore(caller: Caller, idempotency: Idempotency, game_id: str | None) -> Profile:
    """Go back to one of the player's games: by default, the one on offer."""

    def work(draft: Draft) -> None:
        offered = draft.profile.offered
        wanted = offered.id if game_id is None and offered else game_id
        if wanted is None:
            raise NotPossible("There is no game on offer to go back to. Give the id of one.")
        resume(draft, draft.find(wanted))

    return idempotency.change(caller, f"restore {game_id}", work)


def start(draft: Draft, game: SavedGame) -> None:
    draft.new_bytes += GAME_BYTES
    _switch(draft, game)


def resume(draft: Draft, game: SavedGame) -> None:
    if draft.player.game and game.id == draft.game.id:
        return
    if not game.ended:
        game = replace(game, earned=replace(game.earned, played=calendar.now()))
    _switch(draft, game)


def offer_back(profile: Profile, game: SavedGame) -> None:
    """Offer a game that is put aside, but not a stray or a practice copy in place of another."""
    offered = profile.offered
    outweighs = not offered or game.moves >= _STRAY_MOVES or game.score >= offered.score
    practises_it = offered and game.is_practice and game.parent == offered.id
    if game.listed and game.score and outweighs and not practises_it:
        profile.offered = Offered(game.id, game.score)


def _switch(draft: Draft, game: SavedGame) -> None:
    if draft.player.profile:
        profile = draft.profile
        if profile.offered and profile.offered.id == game.id:
            profile.offered = None
        offer_back(profile, draft.game)
    draft.put_in_play(game)
