"""The one way to go on from a game without changing it: a copy, which has moves of its own.

A copy is listed from its first move of its own. Until then it is used again, not made anew.
"""

from functools import partial

from msgspec.structs import replace

from game import Game
from game.play import calendar, policy, slow_reading, starting
from game.play.caller import Caller
from game.play.draft import CHUNK_BYTES, GAME_BYTES, Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency
from game.play.move_log import MoveLog, into_chunks
from game.store import chunks, games
from game.store.documents.game import Earned, SavedGame, Standing, Unranked, new_id
from game.store.documents.profile import Profile


def with_same_tiles(draft: Draft, parent: SavedGame) -> SavedGame:
    """A copy that stands where its parent does, and has earned what that has."""
    copy = _copy_of(parent)
    for unused in _unused(draft, parent) if policy.is_final(parent) else ():
        if (unused.seed, unused.moves + unused.ahead) == (parent.seed, parent.moves):
            # Its chunks are still the same as the parent's, which never change.
            return replace(copy, id=unused.id, marks=copy.marks | unused.marks)
    draft.new_bytes += GAME_BYTES + CHUNK_BYTES * parent.chunk.number
    draft.writes.append(partial(chunks.copy, parent.id, copy.id))
    return copy


def return_to_parent(draft: Draft, game: SavedGame) -> bool:
    """If a copy with no move of its own is back at its parent's ending, put that in play."""
    parent = draft.get(game.parent) if game.parent and not game.own_moves and game.ended else None
    if not parent or parent.position != game.position:
        return False
    starting.resume(draft, parent)
    return True


def practise(
    caller: Caller, idempotency: Idempotency, fingerprint: str, game_id: str, moves: int | None
) -> Profile:
    """Put in play a practice copy of a position, with other tiles to come."""
    source = caller.find(game_id)
    moves = source.moves if moves is None else moves
    if moves > source.moves:
        raise NotPossible(f"That game has {source.moves:,} moves, and no later position.")
    copy, rows = slow_reading.run(caller, _practice_copy, source, moves, Game.new().position.seed)

    def work(draft: Draft) -> None:
        parent = draft.find(source.id)
        if (policy.ranked(parent) or parent.challenge) and not parent.ended:
            draft.save(parent.marked(Unranked.COACH))  # trying its moves out is help
        for unused in _unused(draft, parent):
            if unused.seed != parent.seed and unused.likeness == copy.likeness:
                starting.resume(draft, unused)
                return
        draft.new_bytes += CHUNK_BYTES * len(rows)
        draft.writes.append(partial(chunks.add_all, rows))
        starting.start(draft, copy)

    return idempotency.change(caller, fingerprint, work)


def _practice_copy(
    draft: Draft, source: SavedGame, moves: int, seed: str
) -> tuple[SavedGame, list[games.Row]]:
    """With its full chunks. Its seed is new, so each earlier move brings the tile that it had."""
    log = MoveLog(draft.database, source)
    record = log.record(with_seed=False)
    position, (*full, last) = into_chunks(
        log.position(0), record.moves[:moves], record.tiles[:moves]
    )
    if position.over:
        raise NotPossible("No move is possible there. Go on from an earlier position.")
    game = replace(
        _copy_of(source).at(position, last),
        standing=Standing.PRACTICE,
        seed=seed,
        seeded=False,
        marks=frozenset([Unranked.PRACTICE]),
        day=None,
        challenge=None,
        earned=Earned(calendar.now(), position.score, position.board.top_tile),
        seconds=0,
        splits={},
    )
    return game, [chunks.row_of(draft.player.id, game.id, chunk) for chunk in full]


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
        landed=(),
    )


def _unused(draft: Draft, parent: SavedGame) -> list[SavedGame]:
    unlisted = games.copies(draft.database, parent.family or parent.id, listed=False)
    return [one for one in draft.up_to_date(unlisted) if one.parent == parent.id and not one.listed]
