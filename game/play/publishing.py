"""Making a finished game public: by a link, or on a leaderboard."""

import secrets
import time
from datetime import date
from functools import partial

from msgspec.structs import replace

from game import Position, Spawn
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.past import Past
from game.store import entries, games
from game.store.documents import PAGE, SavedGame, Submission
from game.store.entries import Entry
from game.store.errors import Damaged

#: The most moves that one request replays. The next request carries on.
SLICE = 800 * PAGE


def board_name(size: int, spawn: Spawn, day: date | None) -> str:
    return f"daily-{day}" if day else f"{size}-{spawn}"


def share(draft: Draft, game_id: str) -> SavedGame:
    """The game, with the token of its public replay."""
    return _with_token(draft, draft.finished_game(game_id))


def submit(draft: Draft, game_id: str, name: str, key: str) -> SavedGame:
    """The game, with its submission once its whole record has been replayed."""
    game = draft.finished_game(game_id)
    if game.submission:
        if key and (game.submission.key, game.submission.name) == (key, name):
            return game
        raise NotPossible("This game has been submitted already.")
    if not game.ranked:
        raise NotPossible(
            "Only a ranked game can be submitted: one that the server dealt, with no undo or hint."
        )
    game = replace(game, verified=_verify_some(Past(draft.database, game), game))
    if game.verified == game.moves:
        game = _with_token(draft, replace(game, submission=Submission(name, key, time.time())))
        draft.writes.append(partial(entries.offer, entry_of(draft.row.id, game)))
    draft.amend(game)
    return game


def entry_of(player_id: str, game: SavedGame) -> Entry:
    assert game.submission
    return Entry(
        id=secrets.token_hex(8),
        board=board_name(game.size, game.spawn, game.day),
        player_id=player_id,
        game_id=game.id,
        token=game.token,
        name=game.submission.name,
        score=game.score,
        top_tile=game.position.board.top_tile,
        moves=game.moves,
        submitted=game.submission.time,
    )


def _with_token(draft: Draft, game: SavedGame) -> SavedGame:
    if not game.token:
        game = replace(game, token=secrets.token_urlsafe(16))
        draft.amend(game)
        draft.writes.append(partial(games.put_link, game))
    return game


def _verify_some(past: Past, game: SavedGame) -> int:
    """Replay from the seed, or from the page that earlier replays reached, to what is stored."""
    position = (
        past.position(game.verified) if game.verified else Position.opening(game.rules, game.seed)
    )
    stop = min(game.moves, game.verified + SLICE)
    for reached, _ in past.walk(position, stop):
        position = reached
        if reached.moves % PAGE == 0:
            time.sleep(0)  # lets other players' requests have the interpreter
    if position != (game.position if stop == game.moves else past.position(stop)):
        raise Damaged(f"game {game.id} does not replay to its stored board and score")
    return stop
