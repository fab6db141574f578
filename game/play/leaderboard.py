"""The public leaderboards: reading one, and entering a game."""

from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Spawn
from game.play import calendar, names, policy
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import LikeTheCoach, NotPossible
from game.play.idempotency import digest
from game.play.sharing import replays
from game.play.submitting import entry_of, once_verified
from game.store import games, sharing
from game.store.documents.game import SavedGame, Submission, leaderboard_of
from game.store.leaderboard import entries, ranks
from game.store.leaderboard.entries import Entry


class Place(NamedTuple):
    """An entry as one visitor may see it."""

    rank: int
    entry: Entry
    own: bool
    replay_visible: bool


class Entered(NamedTuple):
    place: Place
    listed: bool  #: false if the player has a better game on this leaderboard


class Prospect(NamedTuple):
    """Where a game's score is on its leaderboard, or would be."""

    game: SavedGame
    rank: int
    entries: int  #: how many there are now
    listed: bool
    outdone: bool  #: the player has another game there that is at least as good
    name: str | None  #: of its entry, or else the player's latest


class Leaderboard(NamedTuple):
    top: list[Place]
    own: Place | None
    offer: Prospect | None  #: of the player's best game that can be submitted, if it beats `own`


def read(caller: Caller, size: int, spawn: Spawn, day: date | None) -> Leaderboard:
    database, viewer = caller.database, caller.player.id
    leaderboard, visible = leaderboard_of(size, spawn, day), not policy.daily_open(day)
    top = [
        Place(rank, entry, entry.player_id == viewer, visible)
        for rank, entry in entries.top(database, leaderboard, entries.TOP)
    ]
    own = entries.own(database, leaderboard, viewer)
    place = Place(ranks.rank(database, leaderboard, own.score), own, True, visible) if own else None
    for best in games.best_unsubmitted(database, viewer, leaderboard):
        if policy.submittable(best) and (own is None or best.score > own.score):
            return Leaderboard(top, place, _prospect(caller, best))
    return Leaderboard(top, place, None)


def prospect(caller: Caller, game_id: str) -> Prospect:
    game = caller.change(lambda draft: _to_enter(draft, game_id))
    return _prospect(caller, policy.require_ended(game))


def _to_enter(draft: Draft, game_id: str) -> SavedGame:
    """A copy that went on from an ending stands for that ending."""
    game = draft.find(game_id)
    first = draft.get(game.family) if game.family else None
    return first if first and first.ended and first.seed == game.seed else game


def _prospect(caller: Caller, game: SavedGame) -> Prospect:
    database = caller.database
    own = entries.own(database, game.leaderboard, caller.player.id)
    listed = own is not None and own.game_id == game.id
    named = own if listed else entries.latest_public(database, caller.player.id)
    return Prospect(
        game,
        rank=ranks.rank(database, game.leaderboard, game.score),
        entries=ranks.count(database, game.leaderboard),
        listed=listed,
        outdone=own is not None and not listed and own.score >= game.score,
        name=named.name if named else None,
    )


def was_refused(game: SavedGame) -> bool:
    return game.submission is not None and game.submission.like_the_coach


def submit(caller: Caller, game_id: str, name: str, idempotency_key: str) -> Entered:
    name = names.clean(name)
    request = digest(f"{idempotency_key} {name}") if idempotency_key else ""

    def find(draft: Draft) -> SavedGame:
        game = _to_enter(draft, game_id)
        if was_refused(game):
            raise LikeTheCoach
        is_repeat = request and game.submission and game.submission.request == request
        if not is_repeat and (cause := policy.why_not_submittable(game)):
            raise NotPossible(cause)
        return game

    def enter(draft: Draft, game: SavedGame, like_the_coach: bool) -> Entered | None:
        is_new = game.submission is None
        if is_new and like_the_coach:
            draft.save(replace(game, submission=Submission(calendar.now(), like_the_coach=True)))
            return None
        own = entries.own(draft.database, game.leaderboard, draft.player.id)
        game = replace(game, submission=game.submission or Submission(calendar.now(), request))
        token = replays.link_to(draft, game, public=True)
        entry = entry_of(draft, game, name, game.leaderboard, token)
        if is_new:
            draft.writes += [partial(sharing.set_name, token, name), partial(entries.offer, entry)]
        listed = own.game_id == game.id or entry.score > own.score if own else is_new
        rank = ranks.rank(draft.database, game.leaderboard, entry.score)
        return Entered(Place(rank, entry, True, not policy.daily_open(game.day)), listed)

    entered = once_verified(caller, find, enter)
    if entered is None:
        raise LikeTheCoach  # only now, since an error would have thrown the draft away
    return entered
