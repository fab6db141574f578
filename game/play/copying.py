"""The one way to go on from a game without changing it: a copy, which has moves of its own.

A copy is listed from its first move of its own. Until then it is used again, not made anew.
"""

import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.play import calendar, policy, slow_reading, starting
from game.play.caller import Caller
from game.play.draft import CHUNK_BYTES, GAME_BYTES, Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.move_log import MoveLog, into_chunks
from game.store import chunks, games
from game.store.documents.game import Earned, SavedGame, Unranked, new_id
from game.store.documents.profile import Profile


class _Practice(NamedTuple):
    game: SavedGame
    full_chunks: list[games.Row]


def with_same_tiles(draft: Draft, parent: SavedGame) -> SavedGame:
    """A copy that stands where its parent does, and has earned what that has."""
    unused = _unused(draft, parent, lambda copy: copy.seed == parent.seed)
    copy = _copy_of(parent)
    if unused:
        copy = replace(copy, id=unused.id, marks=copy.marks | unused.marks)
        draft.writes.append(partial(chunks.drop, copy.id, 0))
    else:
        draft.new_bytes += GAME_BYTES + CHUNK_BYTES * parent.chunk.number
    draft.writes.append(partial(chunks.copy, parent.id, copy.id))
    return copy


def original_of(draft: Draft, game: SavedGame) -> SavedGame | None:
    """The ending that a copy with no move of its own has just been brought back to."""
    parent = draft.get(game.parent) if game.parent and game.ended and not game.own_moves else None
    return parent if parent and parent.position == game.position else None


def practise(
    caller: Caller, idempotency: Idempotency, fingerprint: str, game_id: str, moves: int | None
) -> Profile:
    """Put in play a practice copy of a position, with other tiles to come."""
    source = caller.change(lambda draft: draft.find(game_id))
    if moves is not None and moves > source.moves:
        raise NotPossible(f"That game has {source.moves:,} moves, and no later position.")
    made = slow_reading.run(
        caller, _practice_copy, source, source.moves if moves is None else moves
    )

    def work(draft: Draft) -> None:
        parent = draft.find(source.id)
        if policy.ranked(parent) and not parent.ended:  # trying its moves out is help
            draft.save(parent.marked(Unranked.COACH))
        here = made.game.likeness
        if unused := _unused(draft, parent, lambda one: one.is_practice and one.likeness == here):
            starting.resume(draft, unused)
            return
        draft.new_bytes += CHUNK_BYTES * len(made.full_chunks)
        draft.writes.append(partial(chunks.add_all, made.full_chunks))
        starting.start(draft, made.game)
        draft.save(made.game)

    return idempotency.change(caller, fingerprint, work)


def _practice_copy(draft: Draft, source: SavedGame, moves: int) -> _Practice:
    """Its seed is new, so each earlier move brings the tile that it had."""
    log = MoveLog(draft.database, source)
    record = log.record(with_seed=False)
    position, (*full, last) = into_chunks(
        log.position(0), record.moves[:moves], record.tiles[:moves]
    )
    if position.over:
        raise NotPossible("No move is possible there. Go on from an earlier position.")
    game = replace(
        _copy_of(source).at(position, last).marked(Unranked.PRACTICE),
        seed=secrets.token_hex(16),
        seeded=False,
        marks=frozenset([Unranked.PRACTICE]),
        day=None,
        challenge=None,
        earned=Earned(calendar.now(), position.score, position.board.top_tile),
        seconds=0,
        splits={},
    )
    return _Practice(game, [chunks.row_of(draft.player.id, game.id, chunk) for chunk in full])


def _copy_of(parent: SavedGame) -> SavedGame:
    now = calendar.now()
    return replace(
        parent,
        id=new_id(),
        parent=parent.id,
        family=parent.family or parent.id,
        started=now,
        earned=replace(parent.earned, played=now),
        own_moves=0,
        copies_earned=None,
        listed=False,
        shared=False,
        submission=None,
    )


def _unused(draft: Draft, parent: SavedGame, fits: Callable[[SavedGame], bool]) -> SavedGame | None:
    unlisted = games.unlisted_copies(draft.database, parent.family or parent.id)
    own = (copy for copy in draft.up_to_date(unlisted) if copy.parent == parent.id)
    return next((copy for copy in own if not copy.listed and fits(copy)), None)
