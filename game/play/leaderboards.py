"""The leaderboards: reading one, and entering a game that replays to its score."""

import secrets
import time
from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Spawn
from game.play import endings, names, policy, replays
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.verifying import Verifying, once_verified
from game.play.visit import Visit
from game.store import entries, links
from game.store.documents import SavedGame, Submission
from game.store.entries import Entry, Placed

TOP = 100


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


class Standing(NamedTuple):
    """Where a game's score stands on its leaderboard, or would."""

    game: SavedGame
    rank: int
    entries: int  #: how many there are now
    listed: bool
    name: str | None  #: that it was submitted under, or else the player's latest


def standings(visit: Visit, size: int, spawn: Spawn, day: date | None) -> Standings:
    leaderboard, viewer = _leaderboard(size, spawn, day), visit.player.id
    visible = not policy.board_open(day)

    def seen(placed: Placed) -> Place:
        return Place(placed.rank, placed.entry, placed.entry.player_id == viewer, visible)

    top = entries.top(visit.database, leaderboard, TOP)
    own = entries.own(visit.database, leaderboard, viewer)
    return Standings([seen(placed) for placed in top], seen(own) if own else None)


def standing(visit: Visit, game_id: str) -> Standing:
    game = visit.change(lambda draft: _ranked_ending(draft, game_id))
    leaderboard = _leaderboard(game.size, game.spawn, game.day)
    own = entries.of_player(visit.database, visit.player.id)
    latest = game.submission or max(own, key=lambda entry: entry.submitted, default=None)
    return Standing(
        game,
        rank=entries.rank(visit.database, leaderboard, game.score),
        entries=entries.count(visit.database, leaderboard),
        listed=any(entry.game_id == game.id for entry in own),
        name=latest.name if latest else None,
    )


def submit(visit: Visit, game_id: str, name: str, key: str) -> Entered | Verifying:
    """Enter a game once its whole record has been replayed. `key` marks a repeated request."""
    name = names.clean(name)

    def enter(draft: Draft, game: SavedGame) -> Entered:
        if game.submission:
            return _entered(draft, game, _entry(draft, game, game.submission), offered=False)
        submission = Submission(name, key, time.time())
        game = replays.with_link(draft, replace(game, submission=submission))
        draft.amend(game)
        entry = _entry(draft, game, submission)
        draft.writes += [partial(links.set_name, game.token, name), partial(entries.offer, entry)]
        return _entered(draft, game, entry, offered=True)

    return once_verified(visit, lambda draft: _submittable(draft, game_id, name, key), enter)


def _leaderboard(size: int, spawn: Spawn, day: date | None) -> str:
    return f"daily-{day}" if day else f"{size}-{spawn}"


def _ranked_ending(draft: Draft, game_id: str) -> SavedGame:
    """For a game that went on after an undo, the ending that it had before."""
    return endings.ending_of(draft, draft.own_game(game_id)) or draft.finished_game(game_id)


def _submittable(draft: Draft, game_id: str, name: str, key: str) -> SavedGame:
    game = _ranked_ending(draft, game_id)
    if game.submission:
        if key and (game.submission.key, game.submission.name) == (key, name):
            return game
        raise NotPossible("This game has been submitted already.")
    if policy.board_closed(game.day):
        raise NotPossible("That day's board has closed: it does six hours after the day ends.")
    if not policy.submittable(game):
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


def _entered(draft: Draft, game: SavedGame, entry: Entry, *, offered: bool) -> Entered:
    """Where an entry stands, or will stand once this draft has `offered` it."""
    own = entries.own(draft.database, entry.leaderboard, entry.player_id)
    if offered:
        listed = own is None or entry.score > own.entry.score
    else:
        listed = own is not None and own.entry.game_id == entry.game_id
    rank = entries.rank(draft.database, entry.leaderboard, entry.score)
    return Entered(Place(rank, entry, True, not policy.board_open(game.day)), listed)
