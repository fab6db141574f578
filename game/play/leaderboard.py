"""The public leaderboards: reading one, and entering a game."""

import time
from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Spawn
from game.play import names, policy
from game.play.draft import Draft, ending_of
from game.play.errors import NotPossible
from game.play.sharing import replays
from game.play.submitting import entry_of, once_verified
from game.play.visit import Visit
from game.store import sharing
from game.store.documents.game import SavedGame, Submission, kind_of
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


class Standing(NamedTuple):
    """Where a game's score stands on its leaderboard, or would."""

    game: SavedGame
    rank: int
    entries: int  #: how many there are now
    listed: bool
    outdone: bool  #: the player has another game there that is at least as good
    name: str | None  #: that it was submitted under, or else the player's latest


class Standings(NamedTuple):
    top: list[Place]
    own: Place | None
    offer: Standing | None  #: of the player's best game that can be submitted, if it beats `own`


def standings(visit: Visit, size: int, spawn: Spawn, day: date | None) -> Standings:
    database, viewer = visit.database, visit.player.id
    leaderboard, visible = _leaderboard(size, spawn, day), not policy.daily_open(day)
    top = [
        Place(rank, entry, entry.player_id == viewer, visible)
        for rank, entry in entries.top(database, leaderboard, entries.TOP)
    ]
    own = entries.own(database, leaderboard, viewer)
    place = Place(ranks.rank(database, leaderboard, own.score), own, True, visible) if own else None
    better = [
        game
        for game in visit.draft().all_lines()
        if _leaderboard(game.size, game.spawn, game.day) == leaderboard
        and policy.submittable(game)
        and (own is None or game.line.score > own.score)
    ]
    best = max(better, key=lambda game: game.line.score, default=None)
    return Standings(top, place, _standing(visit, best) if best else None)


def standing(visit: Visit, line_id: str) -> Standing:
    return _standing(visit, visit.change(lambda draft: draft.find(line_id).root))


def _standing(visit: Visit, game: SavedGame) -> Standing:
    ending, leaderboard = ending_of(game), _leaderboard(game.size, game.spawn, game.day)
    own = [entry for entry in entries.of_player(visit.database, visit.player.id) if not entry.link]
    latest = ending.submission or max(own, key=lambda entry: entry.submitted, default=None)
    return Standing(
        game,
        rank=ranks.rank(visit.database, leaderboard, ending.score),
        entries=ranks.count(visit.database, leaderboard),
        listed=any(entry.ending == ending.key for entry in own),
        outdone=any(
            entry.leaderboard == leaderboard
            and entry.ending != ending.key
            and entry.score >= ending.score
            for entry in own
        ),
        name=latest.name if latest else None,
    )


def submit(visit: Visit, line_id: str, name: str, key: str) -> Entered:
    """Enter a game's first ending, under any of its ids. `key` marks a repeated request."""
    name = names.clean(name)

    def find(draft: Draft) -> SavedGame:
        game = draft.find(line_id).root
        earlier = ending_of(game).submission
        repeat = key and earlier and (earlier.key, earlier.name) == (key, name)
        if not repeat and (cause := policy.why_not_submittable(game)):
            raise NotPossible(cause)
        return game

    def enter(draft: Draft, game: SavedGame) -> Entered:
        leaderboard = _leaderboard(game.size, game.spawn, game.day)
        own = entries.own(draft.database, leaderboard, draft.player.id)
        if submission := ending_of(game).submission:
            entry = entry_of(draft, game, submission, leaderboard, _address(draft, game, name))
            listed = own is not None and own.ending == entry.ending
        else:
            submission = Submission(name, key, time.time())
            game = replace(game, line=replace(ending_of(game), submission=submission))
            game = replays.make_public(draft, game)
            entry = entry_of(draft, game, submission, leaderboard, _address(draft, game, name))
            draft.writes.append(partial(entries.offer, entry))
            listed = own is None or entry.score > own.score
        rank = ranks.rank(draft.database, leaderboard, entry.score)
        return Entered(Place(rank, entry, True, not policy.daily_open(game.day)), listed)

    return once_verified(visit, find, enter)


def _address(draft: Draft, game: SavedGame, name: str) -> str:
    """The token of an entry's replay. It is not the link for friends, whose table is theirs."""
    token = sharing.entry_token(draft.database, game)
    if token is None:
        token = sharing.new_token()
        draft.writes.append(partial(sharing.put_for_entry, token, game, name))
    return token


def _leaderboard(size: int, spawn: Spawn, day: date | None) -> str:
    return f"daily-{day}" if day else kind_of(size, spawn)
