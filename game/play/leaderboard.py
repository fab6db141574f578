"""The public leaderboards: reading one, and entering a game."""

from datetime import date
from enum import StrEnum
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


class Period(StrEnum):
    """A daily board has only its day, which counts as all time."""

    ALL = "all"
    WEEK = "week"  #: from Monday in UTC, by when a game was submitted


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
    period: Period
    rank: int
    entries: int  #: how many there are now
    listed: bool
    outdone: bool  #: the player has another game there that is at least as good
    name: str | None  #: of its entry, or else the player's latest


class Leaderboard(NamedTuple):
    top: list[Place]
    own: Place | None
    offer: Prospect | None  #: of the player's best game that can be submitted, if it beats `own`


def _during(period: Period, leaderboard: str) -> str:
    return entries.weekly(leaderboard, calendar.today()) if period is Period.WEEK else leaderboard


def read(caller: Caller, size: int, spawn: Spawn, day: date | None, period: Period) -> Leaderboard:
    database, viewer = caller.database, caller.player.id
    period, visible = Period.ALL if day else period, not policy.daily_open(day)
    all_time = leaderboard_of(size, spawn, day)
    leaderboard = _during(period, all_time)
    top = [
        Place(rank, entry, entry.player_id == viewer, visible)
        for rank, entry in entries.top(database, leaderboard, entries.TOP)
    ]
    own = entries.own(database, leaderboard, viewer)
    place = Place(ranks.rank(database, leaderboard, own.score), own, True, visible) if own else None
    for best in games.best_unsubmitted(database, viewer, all_time):
        if policy.submittable(best) and (own is None or best.score > own.score):
            return Leaderboard(top, place, _prospect(caller, best, period))
    return Leaderboard(top, place, None)


def prospect(caller: Caller, game_id: str, period: Period) -> Prospect:
    """For all time, whatever is asked, if the game has no place in this week."""
    game = policy.require_ended(caller.change(lambda draft: _to_enter(draft, game_id)))
    submitted = calendar.date_at(game.submission.time) if game.submission else calendar.today()
    its_week = entries.weekly(game.leaderboard, submitted)
    is_of_this_week = its_week == _during(Period.WEEK, game.leaderboard)
    return _prospect(caller, game, period if is_of_this_week and not game.day else Period.ALL)


def _to_enter(draft: Draft, game_id: str) -> SavedGame:
    """A copy that went on from an ending stands for that ending."""
    game = draft.find(game_id)
    first = draft.get(game.family) if game.family else None
    return first if first and first.ended and first.seed == game.seed else game


def _prospect(caller: Caller, game: SavedGame, period: Period) -> Prospect:
    database, leaderboard = caller.database, _during(period, game.leaderboard)
    own = entries.own(database, leaderboard, caller.player.id)
    listed = own is not None and own.game_id == game.id
    named = own if listed else entries.latest_public(database, caller.player.id)
    return Prospect(
        game,
        period,
        rank=ranks.rank(database, leaderboard, game.score),
        entries=ranks.count(database, leaderboard),
        listed=listed,
        outdone=own is not None and not listed and own.score >= game.score,
        name=named.name if named else None,
    )


def was_refused(game: SavedGame) -> bool:
    return game.submission is not None and game.submission.like_the_coach


def submit(caller: Caller, game_id: str, name: str, idempotency_key: str) -> Entered:
    name = names.accepted(caller.database, name)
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
        if is_new and not game.day:
            this_week = entry_of(draft, game, name, _during(Period.WEEK, game.leaderboard), token)
            draft.writes.append(partial(entries.offer, this_week))
        if own and own.game_id == game.id:  # a repeat
            entry = own
        listed = own.game_id == game.id or entry.score > own.score if own else is_new
        rank = ranks.rank(draft.database, game.leaderboard, entry.score)
        return Entered(Place(rank, entry, True, not policy.daily_open(game.day)), listed)

    entered = once_verified(caller, find, enter)
    if entered is None:
        raise LikeTheCoach  # only now, since an error would have thrown the draft away
    return entered
