"""A game's ending outlives an undo, if it is ranked or public.

The game is then stored twice: as it ended, and as it goes on. A public ending keeps the id, which
its link points to. Otherwise the game in play keeps it, and the ending gets a new one.
"""

import time
from functools import partial

from msgspec.structs import replace

from game.play import history, policy
from game.play.draft import Draft, new_id
from game.store import reviews
from game.store.documents import SavedGame


def reopen(draft: Draft) -> None:
    """Make the game in play, which is over, ready for its last move to be taken back."""
    ended = draft.game
    # A review has named better moves, so playing on from one is playing with the coach.
    hinted = ended.hinted or reviews.load(draft.database, ended.id) is not None
    reopened = replace(ended, hinted=hinted, token="", verified=0, submission=None)
    if ended.token:
        reopened = replace(
            reopened, id=new_id(), started=time.time(), continues=ended.id, copy_of_shared=True
        )
        draft.copy_chunks(ended, reopened)
        history.make_room(draft, ended)
    elif policy.ranked(ended):
        kept = replace(ended, id=new_id(), kept_ending=True)
        _move(draft, ended, kept)
        draft.copy_chunks(ended, kept)
        reopened = replace(reopened, continues=kept.id)
    else:
        draft.drop_game(ended)
    draft.put_in_play(reopened)


def end(draft: Draft) -> None:
    """Keep the game in play, which is now over. If it ended as before, the two are one again."""
    game = draft.game
    ending = ending_of(draft, game)
    if ending is None or ending.position != game.position:
        draft.keep_game(game)
        return
    if ending.token:
        draft.drop_game_and_moves(game)
        draft.update(game=ending)
    else:
        whole = replace(ending, id=game.id, kept_ending=game.kept_ending)
        draft.drop_chunks_after(game, -1)
        draft.copy_chunks(ending, whole)
        draft.drop_chunks_after(ending, -1)
        _move(draft, ending, whole)
        draft.update(game=whole)
    for pointer in ("previous", "worthier"):
        if (put_aside := getattr(draft.progress, pointer)) and put_aside.id == ending.id:
            draft.update(**{pointer: None})


def ending_of(draft: Draft, game: SavedGame) -> SavedGame | None:
    """The game as it ended before an undo, if that is kept."""
    found = draft.kept_game(game.continues) if game.continues else None
    return found if found and found.finished and not found.continues else None


def _move(draft: Draft, game: SavedGame, renamed: SavedGame) -> None:
    """Keep a finished game and its review under another id."""
    draft.keep_game(renamed)
    draft.writes.append(partial(reviews.copy, game.id, renamed.id))
    draft.drop_game(game)
