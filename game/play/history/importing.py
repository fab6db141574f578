"""Bringing a file's games into a player's history, and with a download all that it has earned."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import astuple, replace

from game import Game, Spawn
from game.engine.rules import SIZES
from game.play import calendar, earning, slow_reading, starting, streaks
from game.play.caller import Caller
from game.play.draft import CHUNK_BYTES, GAME_BYTES, Draft, with_copies
from game.play.history import replaying
from game.play.history.duplicates import Collection, source_of
from game.play.history.replaying import Replayed
from game.play.learning import lessons
from game.reading import download
from game.reading.record_file import read_file
from game.store import chunks, games
from game.store.documents.game import SavedGame, kind_of
from game.store.documents.profile import Best, Profile, Streak, Totals

Shown = TypeVar("Shown")


class Outcome(NamedTuple, Generic[Shown]):
    first: SavedGame | None  #: None for a download that holds no game
    games: Shown | None  #: all of a list's games, whether added or known, in the file's order
    added: int
    known: int  #: in the history already, or twice in the file
    secret: int  #: listed without moves


class _Plan(NamedTuple):
    """All that is slow to work out. It stays right whatever the player does meanwhile."""

    game_rows: list[games.Row]
    chunk_rows: list[games.Row]
    copies: dict[str, list[SavedGame]]  #: the new ones of each stored game
    best: dict[str, Best]
    player: download.Player


def open_file(
    caller: Caller, data: bytes, show: Callable[[list[SavedGame]], Shown]
) -> Outcome[Shown]:
    """All or nothing. `show` is called in the slow-work process, so it must pickle."""
    plan, outcome = slow_reading.run(caller, _plan, data, show)
    caller.change(lambda draft: _carry_out(draft, plan))
    return outcome


def _plan(
    draft: Draft, data: bytes, show: Callable[[list[SavedGame]], Shown]
) -> tuple[_Plan, Outcome[Shown]]:
    file, collection, player_id = read_file(data), Collection(draft), draft.player.id
    found: dict[str, SavedGame] = {}
    new: list[SavedGame] = []
    chunk_rows = []
    for replayed in replaying.replay_all(file):
        game, is_new = _placed(collection, replayed)
        if is_new and game.id not in found:
            new.append(game)
            chunk_rows += [chunks.row_of(player_id, game.id, one) for one in replayed.full_chunks]
        found.setdefault(game.id, game)

    best: dict[str, Best] = defaultdict(Best)
    copies: dict[str, list[SavedGame]] = defaultdict(list)
    for game in new:
        best[game.kind] |= earning.best_of(game)
        if game.family:
            copies[game.family].append(game)
    rows = []
    for game in new:
        # A download comes in parts, and a game's copies may have come in an earlier one.
        its_copies = copies.pop(game.id, []) + collection.copies_of(game.id)
        found[game.id] = with_copies(game, its_copies)
        rows.append(games.row_of(player_id, found[game.id]) | {"from_file": True})

    shown = list(found.values())
    return _Plan(rows, chunk_rows, copies, best, file.player), Outcome(
        first=next(iter(shown), None),
        games=show(shown) if file.is_list else None,
        added=len(new),
        known=len(file.entries) - len(new),
        secret=file.secret,
    )


def _placed(collection: Collection, replayed: Replayed) -> tuple[SavedGame, bool]:
    """The player's own game if they have this one, or else this one under its id here."""
    game, source = replayed.game, source_of(replayed.game.id)
    parent, family = (
        one and collection.id_of(source_of(one)) for one in (game.parent, game.family)
    )
    if stored := collection.from_source(source):
        if stored.id == game.id or collection.passes_through(stored, game.position):
            return stored, False
        # It has gone on elsewhere, or another way. The stored game stays as it is.
        source, parent, family = replayed.digest, stored.id, stored.family or stored.id
        game = replace(game, own_moves=max(1, game.own_moves - stored.own_moves))
    if known := collection.from_source(source) or collection.with_moves(game, replayed.letters):
        return known, False
    return replace(game, id=collection.id_of(source), parent=parent, family=family), True


def _carry_out(draft: Draft, plan: _Plan) -> None:
    if not draft.player.game:
        starting.start(draft, starting.dealt(Game.new().position))
    if plan.game_rows:
        draft.new_bytes += GAME_BYTES * len(plan.game_rows) + CHUNK_BYTES * len(plan.chunk_rows)
        draft.writes.append(partial(games.add_all, draft.player.id, plan.game_rows))
        draft.writes.append(partial(chunks.add_all, plan.chunk_rows))
    for first_id, copies in plan.copies.items():
        if first := draft.get(first_id):
            draft.save(with_copies(first, copies))
    for kind, best in plan.best.items():
        earning.raise_best(draft.profile, kind, best)
    _raise_profile(draft.profile, plan.player)


def _raise_profile(profile: Profile, player: download.Player) -> None:
    """Each figure becomes the higher of the two, so that a second opening changes nothing."""
    for kind in {kind_of(size, spawn) for size in SIZES for spawn in Spawn} & player.best.keys():
        earning.raise_best(profile, kind, Best(*astuple(player.best[kind])))
    for run in player.streak:
        if calendar.seconds_until_opening(run.last) <= 0:
            profile.streak = streaks.joint(profile.streak, Streak(run.last, run.days))
    for lesson_id in lessons.course().keys() & player.lessons.keys():
        lessons.raise_solved(profile, lesson_id, player.lessons[lesson_id])
    profile.dropped |= Totals(*astuple(player.dropped))
