"""The leaderboards: reading one, and entering a game that replays to its score."""

import secrets
import time
from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Position, Spawn
from game.play import names, policy, replays
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store import entries
from game.store.documents import CHUNK, SavedGame, Submission
from game.store.entries import Entry, Placed
from game.store.errors import Damaged

TOP = 100
#: The most moves that one request replays. The next request carries on.
SLICE = 800 * CHUNK


class Place(NamedTuple):
    """An entry as one visitor may see it."""

    rank: int
    entry: Entry
    own: bool
    replay_visible: bool


class Standings(NamedTuple):
    top: list[Place]
    own: Place | None


class Entered(NamedTuple):
    place: Place
    listed: bool  #: false if the player has a better game on this leaderboard


class Verifying(NamedTuple):
    fraction_done: float


def standings(visit: Visit, size: int, spawn: Spawn, day: date | None) -> Standings:
    leaderboard, viewer = _leaderboard(size, spawn, day), visit.player.id
    visible = not policy.replays_hidden(visit.draft(), day)

    def seen(placed: Placed) -> Place:
        return Place(placed.rank, placed.entry, placed.entry.player_id == viewer, visible)

    top = entries.top(visit.database, leaderboard, TOP)
    own = entries.own(visit.database, leaderboard, viewer)
    return Standings([seen(placed) for placed in top], seen(own) if own else None)


def submit(visit: Visit, game_id: str, name: str, key: str) -> Entered | Verifying:
    """Enter a game once its whole record has been replayed. `key` marks a repeated request."""
    name = names.clean(name)
    checked = visit.change(lambda draft: _submittable(draft, game_id, name, key))
    verified = _verify_some(Past(visit.database, checked), checked)

    def work(draft: Draft) -> Entered | Verifying:
        # A game that is still ranked has had no undo, so it is the one that was replayed.
        game = _submittable(draft, game_id, name, key)
        if game.submission:
            return _entered(draft, _entry(draft, game, game.submission), offered=False)
        game = replace(game, verified=max(game.verified, verified))
        if game.verified < game.moves:
            draft.amend(game)
            return Verifying(game.verified / game.moves)
        submission = Submission(name, key, time.time())
        game = replays.with_link(draft, replace(game, submission=submission))
        draft.amend(game)
        entry = _entry(draft, game, submission)
        draft.writes.append(partial(entries.offer, entry))
        return _entered(draft, entry, offered=True)

    return visit.change(work)


def _leaderboard(size: int, spawn: Spawn, day: date | None) -> str:
    return f"daily-{day}" if day else f"{size}-{spawn}"


def _submittable(draft: Draft, game_id: str, name: str, key: str) -> SavedGame:
    game = draft.finished_game(game_id)
    if game.submission and not (key and (game.submission.key, game.submission.name) == (key, name)):
        raise NotPossible("This game has been submitted already.")
    if not policy.ranked(game):
        raise NotPossible(
            "Only a ranked game can be submitted: one that the server dealt, with no undo or hint."
        )
    return game


def _entry(draft: Draft, game: SavedGame, submission: Submission) -> Entry:
    return Entry(
        id=secrets.token_hex(8),
        leaderboard=_leaderboard(game.size, game.spawn, game.day),
        player_id=draft.player.id,
        game_id=game.id,
        token=game.token,
        name=submission.name,
        score=game.score,
        top_tile=game.position.board.top_tile,
        moves=game.moves,
        submitted=submission.time,
    )


def _entered(draft: Draft, entry: Entry, *, offered: bool) -> Entered:
    """Where an entry stands, or will stand once this draft has `offered` it."""
    own = entries.own(draft.database, entry.leaderboard, entry.player_id)
    if offered:
        listed = own is None or entry.score > own.entry.score
    else:
        listed = own is not None and own.entry.game_id == entry.game_id
    rank = entries.rank(draft.database, entry.leaderboard, entry.score)
    visible = not policy.replays_hidden(draft, draft.own_game(entry.game_id).day)
    return Entered(Place(rank, entry, True, visible), listed)


def _verify_some(past: Past, game: SavedGame) -> int:
    """Replay from the seed, or from the chunk that earlier replays reached, to what is stored."""
    position = (
        past.position(game.verified) if game.verified else Position.opening(game.rules, game.seed)
    )
    stop = min(game.moves, game.verified + SLICE)
    for reached, _ in past.walk(position, stop):
        position = reached
        if reached.moves % CHUNK == 0:
            time.sleep(0)  # lets other players' requests have the interpreter
    if position != (game.position if stop == game.moves else past.position(stop)):
        raise Damaged(f"game {game.id} does not replay to its stored board and score")
    return stop
