"""Bringing a file's games into a player's history, and with a download all that it has earned."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import astuple

from game import Game, Spawn
from game.engine.rules import SIZES
from game.play import calendar, earning, slow_reading, starting, streaks
from game.play.caller import Caller
from game.play.draft import CHUNK_BYTES, GAME_BYTES, Draft, with_copies
from game.play.history import replaying
from game.play.history.duplicates import Collection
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
    replaced: set[str]  #: ids of single records, whose games these are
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
    plan = _Plan([], [], set(), defaultdict(list), defaultdict(Best), file.player)
    found: dict[str, SavedGame] = {}
    new: list[SavedGame] = []
    for replayed in replaying.replay_all(file):
        game, is_new, replaces = collection.place(replayed)
        if is_new and game.id not in found:
            new.append(game)
            plan.replaced.update(replaces)
            plan.chunk_rows.extend(
                chunks.row_of(player_id, game.id, chunk) for chunk in replayed.full_chunks
            )
            if game.family:
                plan.copies[game.family].append(game)
        found.setdefault(game.id, game)

    for game in reversed(new):  # of equal scores, the oldest earned Best
        plan.best[game.kind] |= earning.best_of(game)
        # A download comes in parts, and a game's copies may have come in an earlier one.
        copies = plan.copies.pop(game.id, []) + collection.copies_of(game.id)
        found[game.id] = with_copies(game, copies)
        plan.game_rows.append(games.row_of(player_id, found[game.id], from_file=True))

    shown = list(found.values())
    return plan, Outcome(
        first=next(iter(shown), None),
        games=show(shown) if file.is_list else None,
        added=len(new),
        known=len(file.entries) - len(new),
        secret=file.secret,
    )


def _carry_out(draft: Draft, plan: _Plan) -> None:
    if not draft.player.game:
        starting.start(draft, starting.dealt(Game.new().position))
    if plan.game_rows:
        _add_games(draft, plan)
    for kind, best in plan.best.items():
        earning.raise_best(draft.profile, kind, best)
    _raise_profile(draft.profile, plan.player)


def _add_games(draft: Draft, plan: _Plan) -> None:
    player_id = draft.player.id
    draft.new_bytes += GAME_BYTES * len(plan.game_rows) + CHUNK_BYTES * len(plan.chunk_rows)
    draft.writes.append(partial(chunks.add_all, plan.chunk_rows))
    for first_id, copies in plan.copies.items():
        if first_id == draft.game.id:
            draft.save(with_copies(draft.game, copies))
        elif first := draft.get(first_id):
            draft.writes.append(partial(games.raise_first, player_id, with_copies(first, copies)))
    if plan.replaced:
        draft.writes.append(partial(games.set_aside, plan.replaced))
    draft.writes.append(partial(games.add_all, player_id, plan.game_rows))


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
